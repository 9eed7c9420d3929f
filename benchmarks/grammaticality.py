"""Prints random words of the corpus's test documents with their first suggestions in place, for labelling.

    python benchmarks/grammaticality.py DATA [--model full] [--gaps 150] [--seed 0]

It uses the public API alone, and draws the words without a tagger, so an earlier release on PYTHONPATH gets the same
sample. Each genre has an equal share. A suggestion is grammatical if its sentence is, whatever that then means.
"""

import argparse
import gzip
import json
import random
import re
import zlib
from pathlib import Path

from lexassist import Assistant, RankOptions

WORD_LISTS = Path(__file__).resolve().parents[1] / "resources" / "words"
WORD = re.compile(r"(?<= )[a-z]{3,}(?=[ ,.;:!?])")  # no name, and no part of a contraction or a hyphenated word
SENTENCE_BREAK = re.compile(r"\n\n|(?<=[a-z]{3}[.!?])\s+(?=[A-Z])")
SENTENCE_WORDS = range(6, 60)
SHOWN = 3
CONTEXT = 8  # words on each side of a suggestion


def held_out_sentences(path):
    """The sentences of the documents whose `CorpusDocument.role` is "test"."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        texts = [row["text"] for row in map(json.loads, lines) if zlib.crc32(row["id"].encode()) % 25 == 0]
    sentences = (sentence.split() for text in texts for sentence in SENTENCE_BREAK.split(text))
    return [" ".join(words) for words in sentences if len(words) in SENTENCE_WORDS]


def closed_class_words():
    texts = [(WORD_LISTS / f"{name}.txt").read_text("utf-8") for name in ("function_words", "prepositions")]
    return set(re.findall(r"\w+", " ".join(texts)))


def sample_gaps(data, count, seed):
    """(genre, sentence, start, end) for each word. A larger sample begins with the smaller one."""
    genres = [(path.name.split(".")[0], held_out_sentences(path)) for path in sorted(data.glob("corpus/*.jsonl.gz"))]
    generator, closed, gaps = random.Random(seed), closed_class_words(), []
    while len(gaps) < count:
        genre, sentences = genres[len(gaps) % len(genres)]
        sentence = generator.choice(sentences)
        if words := [match for match in WORD.finditer(sentence) if match[0] not in closed]:
            gaps.append((genre, sentence, *generator.choice(words).span()))
    return gaps


def bracketed(text, sentence, span, words, reach):
    """The sentence with `words` in place of the span, and at most `reach` words on each side."""
    before, after = text[sentence.start : span.start].split(" "), text[span.end : sentence.end].split(" ")
    return f"{' '.join(before[-reach - 1 :])}[{words}]{' '.join(after[: reach + 1])}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="full")
    parser.add_argument("--gaps", type=int, default=150)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if not any(arguments.data.glob("corpus/*.jsonl.gz")):
        parser.error(f"{arguments.data} has no corpus/*.jsonl.gz files.")
    assistant, options = Assistant(arguments.model), RankOptions(top=SHOWN, details=False)
    for number, (genre, text, start, end) in enumerate(sample_gaps(arguments.data, arguments.gaps, arguments.seed), 1):
        ranking = assistant.suggest(text, start, end, options)
        print(f"{number} ({genre}) {bracketed(text, ranking.sentence, ranking.span, ranking.word, len(text))}")
        for rank, suggestion in enumerate(ranking.suggestions, 1):
            edit = suggestion.edit
            print(f"  {number}.{rank} {bracketed(text, ranking.sentence, edit, edit.text, CONTEXT)}")


if __name__ == "__main__":
    main()
