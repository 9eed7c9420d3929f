"""What a 50,000-row glossary adds to `lexassist check --model light` on 5,000 words, as ratios of CPU time.

    python benchmarks/glossary.py TEXT [ROUNDS]

Seven rows in ten avoid a rare word, and the rest a pair of common ones. A mark's list costs the same whatever the
glossary's size, so the command also runs with only the rows that mark something. The runs alternate.
"""

import os
import random
import statistics
import sys
import tempfile
from pathlib import Path

from speed import first_words, paragraphs_of, time_command

from lexassist import read_glossary
from lexassist.language.words.word_lists import frequencies

ROWS, WORDS = 50_000, 5000


def large_glossary():
    """From each word to avoid to its line."""
    chance, words = random.Random(0), [word for word in frequencies() if word.isalpha() and word.isascii()]
    avoided = set(chance.sample(words[30_000:130_000], ROWS * 7 // 10))
    while len(avoided) < ROWS:
        avoided.add(f"{chance.choice(words[100:5000])} {chance.choice(words[:20_000])}")
    preferred = words[130_000:200_000]
    return {word: f"{word},{chance.choice(preferred)},House style\n" for word in sorted(avoided)}


def write_table(path, lines):
    path.write_text("Word,Preferred,Note\n" + "".join(lines), encoding="utf-8")


def cpu_seconds(*arguments):
    before = os.times()
    time_command("check", "--model", "light", *arguments)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(source, rounds=5):
    text, lines = "\n\n".join(first_words(paragraphs_of(Path(source)), WORDS)), large_glossary()
    with tempfile.TemporaryDirectory() as folder:
        document, large, small = (Path(folder, name) for name in ("text.txt", "large.csv", "small.csv"))
        document.write_text(text, encoding="utf-8")
        write_table(large, lines.values())
        used = sorted({entry.word for _, entry in read_glossary(large).avoided_in(text)})
        write_table(small, map(lines.get, used))
        for name, options in (("marks and lists", ()), ("marks alone", ("--top", "0"))):
            choices = ((), ("--glossary", small), ("--glossary", large))
            runs = [[cpu_seconds(document, *options, *choice) for choice in choices] for _ in range(int(rounds))]
            none, few, many = map(statistics.median, zip(*runs, strict=True))
            print(
                f"{name}: {many:.1f} s with {ROWS:,} rows, {many / none:.2f} times as long as with no glossary, "
                f"{many / few:.2f} times as long as with the {len(used)} rows that match"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
