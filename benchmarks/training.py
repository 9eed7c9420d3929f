"""Time and memory of `lexassist train` beside spaCy alone, on the same science papers in the same run.

python benchmarks/training.py DATA [WORDS]
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from speed import stock_spacy

from lexassist.training.data.corpus import read_corpus
from lexassist.training.own_writing import read_folder


def write_papers(data, folder, words):
    """The shipped counts have seen most of these papers, which changes the accuracy but not the work."""
    papers = [document for document in read_corpus(data) if document.genre == "science"]
    for number, paper in enumerate(sorted(papers, key=lambda paper: paper.role == "train")):
        (folder / f"{number:04}.txt").write_text(paper.text, encoding="utf-8")
        words -= len(paper.text.split())
        if words <= 0:
            return


def main(data, words=1_000_000):
    with tempfile.TemporaryDirectory() as temporary:
        folder, model = Path(temporary, "papers"), Path(temporary, "model.npz")
        folder.mkdir()
        write_papers(Path(data), folder, int(words))

        started = time.perf_counter()
        command = [sys.executable, "-m", "lexassist", "train", folder, "-o", model, "--model", "light"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        training = time.perf_counter() - started
        if done.returncode and "did not help" not in done.stderr:
            sys.exit(done.stderr)

        writing, pipeline = read_folder(folder), stock_spacy()
        started = time.perf_counter()
        for _ in pipeline.pipe((paragraph for file in writing.files for paragraph in file), batch_size=32):
            pass
        parsing = time.perf_counter() - started
        figures = {
            "words": writing.words,
            "train_seconds": round(training, 1),
            "spacy_seconds": round(parsing, 1),
            "ratio": round(training / parsing, 2),
            "peak_megabytes": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024,
            "model_kilobytes": model.stat().st_size // 1024 if model.exists() else None,
        }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
