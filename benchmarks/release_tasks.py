"""One measurement for `release.py`, with JSON in and out. All but `limit` must also run in the earlier release.

The arguments are the task's name and the time at which the process was started.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

import lexassist

WARM_UP = "The quiet harbour filled with small boats.", 4, 9


@contextmanager
def timed():
    """Yields a dictionary that gets the seconds that passed, and those that all threads and children ran for."""

    def cpu():
        return time.process_time() + os.times().children_user + os.times().children_system

    times, began, cpu_before = {}, time.perf_counter(), cpu()
    yield times
    times.update(seconds=time.perf_counter() - began, cpu=cpu() - cpu_before)


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def lists(model, questions):
    assistant, options, runs = lexassist.Assistant(model), lexassist.RankOptions(details=False), []
    assistant.suggest(*WARM_UP)
    for question in questions:
        with timed() as times:
            assistant.suggest(*question, options)
        runs.append(times)
    return {name: statistics.median(run[name] for run in runs) for name in times}


def check(model, texts, top):
    assistant = lexassist.Assistant(model)
    assistant.check("We saw teh boats.", top=top)
    with timed() as times:
        marks = sum(len(assistant.check(text, top=top)) for text in texts)
    swept = peak()
    assistant.suggest(*WARM_UP)
    return times | {"marks": marks, "peak": swept, "peak with a list": peak()}


def limit(text):
    """The least that a sweep does: tag the text, and run the plain encoder over each sentence on every core."""
    from lexassist.language.encoder.download import PREDICTOR, prepare
    from lexassist.language.encoder.runner import END, START, Encoder, Packing
    from lexassist.language.parsing.tagger import Tagger
    from lexassist.language.threads import lanes

    tagger, encoder = Tagger(), Encoder(prepare(PREDICTOR), threads=1)

    def encode(sentence):
        packing = Packing()
        packing.add([START, *encoder.pieces(sentence.text)[:500], END])
        encoder.last_states(packing, range(len(packing.ids)))

    with timed() as tagging:
        sentences = [sentence for own in tagger.tag(text.split("\n\n")) for sentence in own]
    with timed() as encoding, lanes() as threads:
        [*threads.map(encode, sentences)]
    return {"spacy": tagging["seconds"], "encoder": encoding["seconds"]}


def command(model):
    with timed() as times:
        arguments = ["suggest", "--model", model, "It was a [big] risk to take."]
        subprocess.run([sys.executable, "-m", "lexassist", *arguments], stdout=subprocess.DEVNULL, check=True)
    return times


def first_marks(model, text):
    """From the start of the process until the window has a finding."""
    from editor_session import editor, seconds_until

    from lexassist.formats import new_document

    with editor(new_document(text), model=model) as window:
        seconds_until(window, lambda: window.analysis.sweep and any(window.analysis.sweep.findings))
        return {"seconds": time.time() - float(sys.argv[2]), "cpu": time.process_time()}


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (lists, check, limit, command, first_marks)}
    print(json.dumps(tasks[sys.argv[1]](**json.load(sys.stdin))))
