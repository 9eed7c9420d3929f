"""Speed and memory beside an earlier release, in alternating runs of fresh processes.

    python benchmarks/release.py CHECKOUT HOME NOVEL ESSAYS [--rows ROW...] [--harper FOLDER]

CHECKOUT is the release's source, which runs on this interpreter. HOME is its LEXASSIST_HOME, with the models that
its `lexassist download` made. NOVEL is plain text, and ESSAYS is `essays_dev.jsonl.gz`. In FOLDER,
`npm install harper.js` has been run. Peak memory is read as Linux reports it.

Both sides run as a user's installation does: with compiled bytecode, and without PyTorch, which spaCy would import.
"""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from speed import first_words, in_fresh_process, paragraphs_of, sample_questions

HERE = Path(__file__).resolve().parent
ROWS = ["list", "sweep", "essays", "cold", "editor"]
MISSPELT = "We saw teh boats."  # so that both releases have a mark on the first page


class Bench:
    """Runs a task of `release_tasks.py` in each checkout in turn."""

    def __init__(self, arguments, scratch):
        self._rounds, self._scratch, self._harper = arguments.rounds, scratch, arguments.harper
        (scratch / "torch.py").write_text("raise ImportError")
        common = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        common["PYTHONPYCACHEPREFIX"] = str(arguments.bytecode or scratch / "bytecode")

        def environment(root):
            return common | {"PYTHONPATH": os.pathsep.join(map(str, (root, root / "benchmarks", scratch)))}

        self.then = environment(arguments.checkout.resolve()) | {"LEXASSIST_HOME": str(arguments.home.resolve())}
        self.now = environment(HERE.parent)

    def run(self, environment, task, **inputs):
        command = [sys.executable, "-P", HERE / "release_tasks.py", task, str(time.time())]
        return self._answer(command, inputs, env=environment, cwd=self._scratch)

    def compare(self, task, *, more_rounds=0, **inputs):
        """The median of each measure, then and now. The side that goes first alternates."""
        then, now = [], []
        for number in range(self._rounds + more_rounds):
            for runs, environment in [(then, self.then), (now, self.now)][:: -1 if number % 2 else 1]:
                runs.append(self.run(environment, task, **inputs))
        return [{name: statistics.median(run[name] for run in runs) for name in runs[0]} for runs in (then, now)]

    def harper(self, texts, ours):
        if self._harper:
            command = ["node", "--input-type=module", "--eval", (HERE / "harper_peer.mjs").read_text()]
            peer = self._answer(command, texts, cwd=self._harper)
            print(
                f"  Harper: {peer['seconds']:.2f} s, {ours['seconds'] / peer['seconds']:.1f} times as fast as we are; "
                f"{peer['marks']} marks; {peer['start']:.1f} s to start; peak {peer['peak']:.0f} MB"
            )

    @staticmethod
    def _answer(command, inputs, **options):
        output = subprocess.run(
            command, input=json.dumps(inputs).encode(), stdout=subprocess.PIPE, check=True, **options
        )
        return json.loads(output.stdout)


def report(title, then, now):
    print(
        f"{title}: {then['seconds']:.3f} s then, {now['seconds']:.3f} s now, "
        f"{then['seconds'] / now['seconds']:.2f} times as fast ({then['cpu'] / now['cpu']:.2f} by processor time)"
    )


def report_peak(title, then, now):
    print(f"  {title}: {then:.0f} MB then, {now:.0f} MB now, {now / then - 1:+.0%}")


def time_lists(bench, arguments):
    questions = in_fresh_process(sample_questions, [arguments.novel], arguments.lists)[0]
    for model in arguments.models:
        report(f"One word's list, {model}", *bench.compare("lists", model=model, questions=questions))


def time_sweep(bench, arguments):
    text = "\n\n".join(first_words(paragraphs_of(arguments.novel), arguments.words))
    for model in arguments.models:
        then, now = bench.compare("check", model=model, texts=[text], top=0)
        report(f"Sweep of {len(text.split()):,} words, {model}", then, now)
        report_peak("Peak memory", then["peak"], now["peak"])
        report_peak("With a list as well", then["peak with a list"], now["peak with a list"])
        if model == "full":
            limit = bench.run(bench.now, "limit", text=text)
            print(
                f"  {now['seconds'] / sum(limit.values()):.2f} times one encoder pass ({limit['encoder']:.1f} s) "
                f"plus spaCy ({limit['spacy']:.1f} s)"
            )
        bench.harper([text], now)


def time_essays(bench, arguments):
    with gzip.open(arguments.essays) as lines:
        essays = [json.loads(line)["text"] for line in lines]
    texts = [essays[number * len(essays) // arguments.essay_count] for number in range(arguments.essay_count)]
    for model in arguments.models:
        then, now = bench.compare("check", model=model, texts=texts, top=1)
        report(f"{len(texts)} essays with first suggestions, {model}", then, now)
        print(f"  Marks: {then['marks']:.0f} then, {now['marks']:.0f} now")
        bench.harper(texts, now)


def time_cold(bench, arguments):
    for model in arguments.models:
        report(f"`suggest` from a cold start, {model}", *bench.compare("command", more_rounds=3, model=model))


def time_editor(bench, arguments):
    text = "\n\n".join([MISSPELT, *paragraphs_of(arguments.novel)])
    for environment in (bench.then, bench.now):  # compiles the bytecode
        bench.run(environment, "first_marks", model="light", text=MISSPELT)
    report(
        "The editor's first marks in the novel", *bench.compare("first_marks", more_rounds=1, model="full", text=text)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("checkout", "home", "novel", "essays"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    parser.add_argument("--models", nargs="+", choices=["full", "light"], default=["full", "light"])
    parser.add_argument("--rounds", type=int, default=2, help="runs of each side; the short rows have more")
    parser.add_argument("--lists", type=int, default=60, help="words to list")
    parser.add_argument("--words", type=int, default=10_000, help="words of the novel to sweep")
    parser.add_argument("--essay-count", type=int, default=12)
    parser.add_argument("--harper", type=Path)
    parser.add_argument("--bytecode", type=Path, help="a folder that keeps the compiled bytecode for the next run")
    arguments = parser.parse_args()
    rows = dict(zip(ROWS, (time_lists, time_sweep, time_essays, time_cold, time_editor), strict=True))
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        for environment in (bench.then, bench.now):  # compiles the bytecode, and has the system cache the models
            bench.run(environment, "command", model=arguments.models[0])
        for row in arguments.rows:
            rows[row](bench, arguments)


if __name__ == "__main__":
    main()
