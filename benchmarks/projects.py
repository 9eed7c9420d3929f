"""Reopening a project against its first sweep, and the memory for many files against one, in the real editor.

    python benchmarks/projects.py reopen TEXT [--words 100000] [--files 100] [--model full]
    python benchmarks/projects.py memory TEXT [--words 100000] [--files 100] [--model full]

TEXT is a plain text, whose first words are cut into files between paragraphs. Each measure runs in a fresh process.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def write_project(text, words, files, folder):
    paragraphs, total = [], 0
    for paragraph in re.split(r"\n\s*\n", text):
        if total < words:
            paragraphs.append(paragraph)
            total += len(paragraph.split())
    folder.mkdir()
    for number in range(files):
        own = paragraphs[number * len(paragraphs) // files : (number + 1) * len(paragraphs) // files]
        (folder / f"part{number}.txt").write_text("\n\n".join(own), encoding="utf-8")
    return total


def measure(folder, model, kept_cache):
    """Open the folder once the model has loaded, and print the figures as JSON. The cache comes from `kept_cache`."""
    import resource

    from editor_session import editor, seconds_until

    from lexassist.session.jobs import join_threads
    from lexassist.storage.folders import cache_folder

    began = time.perf_counter()
    with editor(None, model=model) as window:
        loading = time.perf_counter() - began + seconds_until(window, lambda: window.analysis.is_fresh)
        if kept_cache.exists():
            shutil.copytree(kept_cache, cache_folder(), dirs_exist_ok=True)
        began = time.perf_counter()
        window.files.open(folder)
        seconds_until(window, lambda: window.analysis.is_fresh)
        seconds = time.perf_counter() - began
        marks = [mark.finding for file in window.parts.files.all for mark in file.marks.all()]
        window.parts.worker.stop()
        join_threads(60)  # it stores the last marks after it has reported them
        if cache_folder().exists():
            shutil.copytree(cache_folder(), kept_cache, dirs_exist_ok=True)
    figures = {
        "loading": loading,
        "seconds": seconds,
        "marks": len(marks),
        "digest": hashlib.sha256(repr(marks).encode()).hexdigest(),
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
    }
    print(json.dumps(figures))


def in_fresh_process(folder, model, kept_cache):
    command = [sys.executable, __file__, "measure", str(folder), "--model", model, "--cache", str(kept_cache)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])


def reopen(folder, model, scratch):
    first, again = (in_fresh_process(folder, model, scratch / "cache") for _ in range(2))
    size = sum(path.stat().st_size for path in (scratch / "cache").rglob("*") if path.is_file())
    print(f"first sweep {first['seconds']:.1f} s, reopened {again['seconds']:.2f} s")
    print(f"ratio {again['seconds'] / first['seconds']:.3f}, besides {again['loading']:.1f} s to load the model")
    same = "the same" if first["digest"] == again["digest"] else "NOT THE SAME"
    print(f"{first['marks']:,} marks, {same} when reopened; cache {size / 1e6:.2f} MB")


def memory(many, one, model, scratch):
    apart, together = (in_fresh_process(folder, model, scratch / f"{folder.name} cache") for folder in (many, one))
    print(f"peak memory: many files {apart['megabytes']:.0f} MB, one file {together['megabytes']:.0f} MB")
    print(f"ratio {apart['megabytes'] / together['megabytes']:.3f}; {apart['marks']:,} and {together['marks']:,} marks")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["reopen", "memory", "measure"])
    parser.add_argument("text", type=Path)
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--model", default="full")
    parser.add_argument("--cache", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.task == "measure":
        return measure(arguments.text, arguments.model, arguments.cache)
    text = arguments.text.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        words = write_project(text, arguments.words, arguments.files, scratch / "many")
        print(f"{words:,} words in {arguments.files} files, with {arguments.model}")
        if arguments.task == "reopen":
            reopen(scratch / "many", arguments.model, scratch)
        else:
            write_project(text, arguments.words, 1, scratch / "one")
            memory(scratch / "many", scratch / "one", arguments.model, scratch)


if __name__ == "__main__":
    main()
