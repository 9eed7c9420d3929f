"""How the editor responds while it analyses a long document. The file is never written.

    python benchmarks/editor.py BOOK [--model full]
    python benchmarks/editor.py BOOK --rounds 5000    memory alone, over so many look-ups, each followed by an edit

With no display it paints off screen.
"""

import argparse
import mmap
import random
import re
import shutil
import statistics
import time
from pathlib import Path

STARTED = time.perf_counter()  # the imports below are part of the time to first typing

from editor_session import click, editor, pause, seconds_until  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from lexassist.formats import Project, new_document, open_document  # noqa: E402
from lexassist.storage.folders import cache_folder  # noqa: E402
from lexassist.text.spans import Span  # noqa: E402

KEY_SECONDS = 0.06
FRAME_MS = 1000 / 60
PAGE_CHARACTERS = 3000
LONG_WORD = re.compile(r"(?<= )[a-z]{6,}(?= )")
TYPED = "the old road ran beside the river and "


def press(window, key):
    QTest.keyClick(window.parts.page, key)
    QApplication.processEvents()  # paints


def key_times(window, count, going_on):
    """Milliseconds from when each key was due until it was painted. A pause after each phrase sends the text."""
    times = []
    while len(times) < count and going_on():
        wait = KEY_SECONDS if len(times) % len(TYPED) else 0.4
        due = time.perf_counter() + wait
        pause(wait)
        press(window, TYPED[len(times) % len(TYPED)])
        times.append(1000 * (time.perf_counter() - due))
    return times


def report_keys(title, times):
    if len(times) < 2:
        return print(f"{title}: too brief to measure")
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    within = sum(each <= FRAME_MS for each in times) / len(times)
    print(
        f"{title}: median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f}, 99% {cuts[98]:.1f}, worst {max(times):.1f}; "
        f"{within:.1%} of {len(times)} within a frame"
    )


def click_times(window, words, count, going_on):
    """Each click is on a word that has not been ranked before."""
    times = []
    while len(times) < count and words and going_on():
        seconds = click(window, words.pop())
        if seconds and window.parts.word_view.ranking and going_on():
            times.append(1000 * seconds)
        pause(0.2)
    return times


def long_words(window):
    offsets = [match.start() + 2 for match in LONG_WORD.finditer(window.parts.buffer.text)]
    random.Random(len(offsets)).shuffle(offsets)
    return offsets


def fresh_marks_ms(window, offsets, word):
    """The median time from an edit to complete marks, without the pause that waits for typing to stop."""
    times = []
    for offset in offsets:
        window.parts.page.select(Span(offset, offset))
        pause(0.1)
        wait_for_quiet()
        QTest.keyClicks(window.parts.page, word)
        window.analysis.send()
        times.append(1000 * seconds_until(window, lambda: window.analysis.is_fresh))
    return statistics.median(times)


def cpu_share(seconds):
    began = time.process_time()
    pause(seconds)
    return (time.process_time() - began) / seconds


def wait_for_quiet():
    while cpu_share(0.3) > 0.2:
        pass


def measure(window, keys, clicks):
    page, text = window.parts.page, window.parts.buffer.text
    press(window, " ")
    print(f"First key painted: {time.perf_counter() - STARTED:.2f} s after the start")
    report_keys("Key to paint, while the models load", key_times(window, keys, lambda: not window.models.loaded))
    seconds_until(window, lambda: (sweep := window.analysis.sweep) and (sweep.finished or any(sweep.findings)))
    print(f"First marks: {time.perf_counter() - STARTED:.1f} s after the start")

    def sweeping():
        return not window.analysis.sweep.finished

    busy = click_times(window, long_words(window), clicks, sweeping)
    middle = window.parts.buffer.text.index(" ", len(text) // 2) + 1
    page.select(Span(middle, middle))
    report_keys("Key to paint, during the sweep", key_times(window, keys, sweeping))
    seconds_until(window, lambda: window.analysis.is_fresh)
    status = window.parts.status
    print(f"Swept: {time.perf_counter() - STARTED:.0f} s after the start; {status.words.text()}, {status.marks.text()}")
    report_keys("Key to paint, after the sweep", key_times(window, keys // 4, lambda: True))
    seconds_until(window, lambda: window.analysis.is_fresh)
    idle = statistics.median(click_times(window, long_words(window)[::-1], clicks, lambda: True))
    print(f"Click to list, idle: median {idle:.0f} ms")
    if busy:
        during = statistics.median(busy)
        print(f"Click to list, during the sweep: median {during:.0f} ms of {len(busy)}, {during / idle:.2f} times idle")

    # The same places in the same page, first inside the book and then alone. Each gets a new word, so none is cached.
    start = len(text) // 3
    passage = window.parts.buffer.text[start : start + PAGE_CHARACTERS]
    places = [match.end() for match in re.finditer(" the ", passage)][::-1][:9]
    in_book = fresh_marks_ms(window, [start + place for place in places], "old ")
    wait_for_quiet()
    print(f"Idle: {cpu_share(5):.2%} of one core")
    window.parts.files.open(Project.of(new_document(passage)))
    seconds_until(window, lambda: window.analysis.is_fresh)
    in_page = fresh_marks_ms(window, places, "new ")
    print(
        f"Edit to fresh marks: {in_page:.0f} ms in a page, {in_book:.0f} ms in the book, {in_book / in_page:.2f} times"
    )


def resident_megabytes():
    """As Linux reports it."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20


def measure_memory(window, rounds):
    """Each round clicks a word anywhere in the text, takes its first suggestion, and waits for fresh marks."""
    parts, chooser = window.parts, random.Random(0)
    seconds_until(window, lambda: window.analysis.is_fresh)
    sizes = [resident_megabytes()]
    print(f"Swept: {sizes[0]:.0f} MB")
    for done in range(1, rounds + 1):
        while not (word := LONG_WORD.search(parts.buffer.text, chooser.randrange(len(parts.buffer.text)))):
            pass
        click(window, word.start() + 2)
        ranking = parts.word_view.ranking
        parts.page.select(Span(*word.span()))
        first = ranking.suggestions[0].text if ranking and ranking.suggestions else ""
        QTest.keyClicks(parts.page, first if first.isascii() and first.isalpha() else "other")
        window.analysis.send()
        seconds_until(window, lambda: window.analysis.is_fresh)
        if done % max(rounds // 10, 1) == 0:
            sizes.append(resident_megabytes())
            print(f"After {done:,} look-ups and edits: {sizes[-1]:.0f} MB", flush=True)
    print(f"Growth in the second half: {sizes[-1] / sizes[len(sizes) // 2] - 1:+.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file")
    parser.add_argument("--model", default="full")
    parser.add_argument("--keys", type=int, default=400)
    parser.add_argument("--clicks", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=0)
    arguments = parser.parse_args()
    with editor(open_document(arguments.file), model=arguments.model) as window:
        if arguments.rounds:
            return measure_memory(window, arguments.rounds)
        measure(window, arguments.keys, arguments.clicks)
        shutil.rmtree(cache_folder(), ignore_errors=True)  # the benchmark's own, so that there is a sweep
        window.parts.files.open(Project.of(open_document(arguments.file)))
        seconds_until(window, lambda: window.analysis.sweep)
        began = time.perf_counter()
        window.close()
    print(f"Closing during a sweep: {1000 * (time.perf_counter() - began):.0f} ms until the worker has ended")


if __name__ == "__main__":
    main()
