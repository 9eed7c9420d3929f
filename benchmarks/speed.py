"""Speed and memory, as ratios from one run.

    python benchmarks/speed.py words TEXT... --peer PYTHON    one word and one document, beside ConCat
    python benchmarks/speed.py scale BOOK LONGER              growth with `full` and with `light`, and awkward inputs

PYTHON is the interpreter of the environment that `concat_peer.py` describes. Each model runs in a fresh process.
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from lexassist import Assistant, RankOptions, open_document
from lexassist.formats import plain_prose
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tagger import Tagger
from lexassist.language.parsing.tagger_files import UNUSED_COMPONENTS, tagger_location
from lexassist.text.paragraphs import read_block

WORDS_ASKED, WORDS_SWEPT = 100, {"full": 4000, "light": 40_000}
WARM_UP = "The quiet harbour filled with small boats.", 4, 9


def paragraphs_of(path):
    return [paragraph.text for _, block in open_document(path).prose().blocks for paragraph in read_block(block)]


def first_words(paragraphs, count):
    taken = []
    for paragraph in paragraphs:
        if count > 0:
            taken.append(paragraph)
            count -= len(paragraph.split())
    return taken


def seconds(function, *arguments, **options):
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def peak_megabytes():
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def in_fresh_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def sample_questions(paths, count=WORDS_ASKED):
    """Content words drawn evenly, each with its sentence, and the share of the words that are content words."""
    paragraphs = [text for path in paths for text in first_words(paragraphs_of(path), 5000)]
    gaps = [gap for sentences in Tagger().tag(paragraphs) for sentence in sentences for gap in content_gaps(sentence)]
    share = len(gaps) / sum(len(text.split()) for text in paragraphs)
    return [(gap.sentence.text, *gap.span) for gap in random.Random(0).sample(gaps, count)], share


def time_words(model, questions):
    assistant = Assistant(model)
    assistant.suggest(*WARM_UP)
    options = RankOptions(details=False)
    return statistics.median(seconds(assistant.suggest, *question, options) for question in questions), peak_megabytes()


def time_sweep(model, text):
    assistant = Assistant(model)
    assistant.check(WARM_UP[0])
    return seconds(assistant.check, text, top=0), peak_megabytes()


def stock_spacy():
    import spacy

    return spacy.load(tagger_location(), exclude=UNUSED_COMPONENTS)


def time_command(*arguments):
    """From the start of the process, so with the loading of the models."""
    return seconds(subprocess.run, [sys.executable, "-m", "lexassist", *arguments], capture_output=True, check=True)


def time_spacy(text):
    pipeline = stock_spacy()
    paragraphs = [paragraph.text for _, block in plain_prose(text).blocks for paragraph in read_block(block)]
    return seconds(lambda: sum(1 for _ in pipeline.pipe(paragraphs, batch_size=32)))


def time_concat(python, questions):
    lines = "".join(json.dumps({"text": t, "word": t[a:b]}) + "\n" for t, a, b in [WARM_UP, *questions])
    script = Path(__file__).with_name("concat_peer.py")
    output = subprocess.run([python, script], input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout
    return statistics.median(map(float, output.split()[1:]))


def words(arguments):
    questions, content_share = in_fresh_process(sample_questions, arguments.texts)
    peer = time_concat(arguments.peer, questions)
    print(f"ConCat: {peer:.2f} s a word, median; {content_share:.0%} of the words are content words")
    for model in ("full", "light"):
        median, peak = in_fresh_process(time_words, model, questions)
        print(f"{model}: {1000 * median:.0f} ms a word, {peer / median:.1f} times as fast, peak {peak} MB")
        print(
            f"  the command `suggest`, for one word: {time_command('suggest', '--model', model, 'a [big] risk'):.1f} s"
        )
        for path in arguments.texts:
            text = "\n\n".join(first_words(paragraphs_of(path), WORDS_SWEPT[model]))
            count, (taken, peak) = len(text.split()), in_fresh_process(time_sweep, model, text)
            print(
                f"  sweep of {count:,} words of {path.name}: {count / taken:,.0f} words a second, "
                f"{peer * content_share * count / taken:,.0f} times as fast as ConCat, "
                f"{taken / in_fresh_process(time_spacy, text):.1f} times spaCy's time, peak {peak} MB"
            )


def scale(arguments):
    for model, path in zip(("full", "light"), arguments.texts, strict=True):
        paragraphs = paragraphs_of(path)
        size = sum(len(text.split()) for text in paragraphs)
        runs = [
            in_fresh_process(time_sweep, model, "\n\n".join(first_words(paragraphs, n))) for n in (size // 10, size)
        ]
        print(
            f"{model}: {size:,} words take {runs[1][0]:.0f} s, "
            f"{runs[1][0] / runs[0][0]:.1f} times as long as a tenth, peak {runs[1][1]} MB"
        )
    unpunctuated = " ".join(word for word in " ".join(first_words(paragraphs, 60_000)).split() if word.isalpha())
    awkward = {"one 50,000-word paragraph": unpunctuated, "a 10,000-letter word": f"It is {'ab' * 5000}."}
    for model in ("full", "light"):
        for name, text in awkward.items():
            taken, peak = in_fresh_process(time_sweep, model, text)
            print(f"{model}, {name}: {taken:.2f} s, peak {peak} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["words", "scale"])
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--peer", default=sys.executable)
    chosen = parser.parse_args()
    {"words": words, "scale": scale}[chosen.what](chosen)
