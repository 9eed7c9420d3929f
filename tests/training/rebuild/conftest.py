"""A tiny made-up data folder and WordNet, and a copy of the source in which to build from them."""

import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

import pytest

from lexassist.language.words.inflection import inflect
from lexassist.training.data.corpus import CorpusDocument

ROOT = Path(__file__).parents[3]
NOTICE = ["A made-up WordNet 3.0 Copyright notice.", "", "Keep it with every copy."]
SYNONYMS = {
    "people": ("n", "student pupil learner, doctor physician, worker laborer, farmer grower, writer author"),
    "things": ("n", "error mistake oversight, duty job task, method technique, boat ship vessel, road street lane"),
    "places": ("n", "house home dwelling, shop store, town city, harbor port, forest wood"),
    "verbs": ("v", "give offer provide, resolve settle, show reveal display, mend repair fix, examine inspect check"),
    "adjectives": ("a", "difficult hard tough, big large huge, small little tiny, old ancient, quick fast rapid"),
    "adverbs": ("r", "quickly rapidly, often frequently, carefully cautiously, finally eventually"),
}
SYNSETS = {kind: [words.split() for words in sets.split(", ")] for kind, (_, sets) in SYNONYMS.items()}
ENTRIES = [(SYNONYMS[kind][0], words) for kind, sets in SYNSETS.items() for words in sets]
# "The" and "near" are drawn from these, or training on one's own writing would take most sentences for copies.
FUNCTION_WORDS = {"the": "the this that our their his her each one", "near": "near behind beside outside in by past"}
TEMPLATES = [
    "The {people} {adverbs} {verbs} {the} {adjectives} {things} {near} {the} {places}.",
    "In {the} {adjectives} {places}, {the} {people} {verbs} {the} {things} {near} {the} {places}.",
    "Our {people} {verbs} {the} {things} because {the} {adjectives} {things} was {near} {the} {places}.",
    "The {things} was {adjectives}, so {the} {people} {adverbs} {verbs} it {near} {the} {places}.",
]


class Writer:
    """Fills the templates. A genre has a favourite in each set of synonyms, for the models to learn."""

    def __init__(self):
        self.generator = random.Random(0)

    def sentence(self, genre=0):
        """The text, and for each content word its span, its synonyms, and the tag of its form."""
        text, words = "", []
        for plain, kind in re.findall(r"([^{]*)(?:\{(\w+)\})?", self.generator.choice(TEMPLATES)):
            text += plain
            if kind in FUNCTION_WORDS:
                text += self.generator.choice(FUNCTION_WORDS[kind].split())
            elif kind:
                synset = self.generator.choice(SYNSETS[kind])
                lemma = self.generator.choice([*synset, *[synset[genre % len(synset)]] * 4])
                form = inflect(lemma, "VBD") if kind == "verbs" else lemma
                others = [other for other in synset if other != lemma]
                words.append({"start": len(text), "end": len(text + form), "others": others, "kind": kind})
                text += form
        return text, words

    def document(self, sentences, genre=0):
        lines = [self.sentence(genre)[0] for _ in range(sentences)]
        return "\n\n".join(" ".join(lines[first : first + 5]) for first in range(0, sentences, 5))

    def substitutions(self, size, labels="votes"):
        for number in range(size):
            text, words = self.sentence()
            word = words[number % len(words)]
            row = {"id": str(number), "text": text, "start": word["start"], "end": word["end"]}
            if labels == "votes":
                yield row | {"votes": {other: 3 - rank for rank, other in enumerate(word["others"])}}
            else:
                rejected = [other for synset in SYNSETS[word["kind"]] for other in synset]
                yield row | {"approval": dict.fromkeys(rejected, 0.0) | dict.fromkeys(word["others"], 0.8)}

    def with_error(self):
        """A sentence with a wrong word, the span of that word, and the right one."""
        text, words = self.sentence()
        start, end = (words[-1][side] for side in ("start", "end"))
        wrong = self.generator.choice(["hose", "stop", "tone", "part", "would"])
        return text[:start] + wrong + text[end:], {"start": start, "end": start + len(wrong)}, text[start:end]

    def weak_words(self, size):
        for number in range(size):
            text, words = self.sentence()
            targets = [word for word in words if word["kind"] in ("adjectives", "adverbs")]
            votes = [{"start": t["start"], "end": t["end"], "votes": dict.fromkeys(t["others"], 2)} for t in targets]
            yield {"id": str(number), "text": text, "targets": votes}


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))


def write_data(folder, writer):
    # Training on one's own writing needs 10,000 words of science. The encoder reads only the other two roles.
    for number, (genre, training) in enumerate({"science": (20, 48), "fiction": (8, 30)}.items()):
        rows = []
        for role, (documents, sentences) in {"train": training, "tune": (1, 12), "test": (1, 8)}.items():
            names = (name for n in count() if CorpusDocument(name := f"{genre}/{n}", genre, "").role == role)
            rows += [{"id": name, "text": writer.document(sentences, number)} for name in islice(names, documents)]
        write_rows(folder / "corpus" / f"{genre}.jsonl.gz", rows)
    errors = [(str(number), *writer.with_error()) for number in range(12)]
    labelled = {
        "coinco_train": [row | {"sentence": f"{n % 8}.txt:{n}"} for n, row in enumerate(writer.substitutions(24))],
        "twsi_train": writer.substitutions(4),
        "semeval_trial": writer.substitutions(6),
        "swords_dev": writer.substitutions(10, "approval"),
        "sws_dev": writer.weak_words(10),
        "learner_dev": [{"id": name, "text": text, **span, "forms": [fix]} for name, text, span, fix in errors[:4]],
        "realec_train": [{"id": name, "text": text, "edits": [span]} for name, text, span, _ in errors[4:8]],
        "essays_dev": [{"id": name, "text": text, "edits": [span]} for name, text, span, _ in errors[:4]],
        "tetra_train": [
            {"id": name, "text": text, "edits": [span | {"fixes": [fix], "why": "word choice"}]}
            for name, text, span, fix in errors[8:]
        ],
    }
    for name, rows in labelled.items():
        write_rows(folder / "labelled" / f"{name}.jsonl.gz", rows)


def write_wordnet(folder):
    """In the format of wndb(5). A synset's offset is its position in its file."""
    folder.mkdir(parents=True)
    files = {"lexnames": "00\tall\t1\n", "cntlist.rev": "", "index.sense": ""}
    for number, (pos, name) in enumerate({"n": "noun", "v": "verb", "a": "adj", "r": "adv"}.items(), 1):
        data, index = "".join(f"  {n} {line}  \n" for n, line in enumerate(NOTICE, 1)), {}
        first = len(data)
        for words in (words for own, words in ENTRIES if own == pos):
            offset, members = len(data), " ".join(f"{word} 0" for word in words)
            pointers = f"001 @ {first:08d} {pos} 0000" if pos in "nv" and offset > first else "000"
            if pos == "a" and words[0] == "small":
                pointers = f"001 ! {index['big']:08d} a 0101"
            frames = " 01 + 08 00" if pos == "v" else ""
            data += f"{offset:08d} 00 {pos} {len(words):02x} {members} {pointers}{frames} | made up  \n"
            index |= dict.fromkeys(words, offset)
            files["cntlist.rev"] += f"{words[0]}%{number}:00:00:: 1 5\n"
        files[f"index.{name}"] = "".join(f"{word} {pos} 1 0 1 0 {index[word]:08d}  \n" for word in sorted(index))
        files |= {f"data.{name}": data, f"{name}.exc": ""}
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
        (folder / name).chmod(0o600)  # NLTK refuses files that others can write


def write_treebank(folder, writer):
    folder.mkdir(parents=True)
    for number in range(8):
        (folder / f"wsj_{number:04d}").write_text(f".START\n\n{writer.document(10)}")
        (folder / f"wsj_{number:04d}").chmod(0o600)


def copy_source(folder):
    """The source and its word lists, without any built file. The long lists are cut, to save encoder time."""
    ignored = shutil.ignore_patterns("*.npz", "__pycache__")
    for name in ("lexassist", "resources", "models", "training_data"):
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    shutil.copy(ROOT / "pyproject.toml", folder)
    thesaurus, used = folder / "resources/words/thesaurus.txt", {f"{w}/{pos}" for pos, ws in ENTRIES for w in ws}
    lines = thesaurus.read_text("utf-8").splitlines(keepends=True)
    thesaurus.write_text("".join(line for line in lines if line.partition(":")[0] in used), "utf-8")
    for name in ("drafts", "substitutes"):
        first, *others = sorted((folder / "training_data" / name).iterdir())
        for file in others:
            file.unlink()
    for file in (first, folder / "training_data/wrong_words.txt"):
        file.write_text("".join(file.read_text("utf-8").splitlines(keepends=True)[:16]), "utf-8")


class Project:
    """A copy of the source with its own home, on which commands are run."""

    def __init__(self, folder, home):
        self.folder, self.data, self.notice = folder, folder / "data", "\n".join(NOTICE)
        writer, nltk_data = Writer(), folder / "nltk_data"
        copy_source(folder)
        write_data(self.data, writer)
        write_wordnet(nltk_data / "corpora" / "wordnet")
        write_treebank(nltk_data / "corpora" / "treebank" / "raw", writer)
        self._variables = {"PYTHONPATH": str(folder), "NLTK_DATA": str(nltk_data), "LEXASSIST_HOME": str(home)}

    def run(self, *arguments):
        """The standard output of a command that must succeed."""
        command, variables = [sys.executable, "-m", "lexassist", *arguments], os.environ | self._variables
        result = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr[-3000:]
        assert "internal error" not in result.stderr
        return result.stdout


@pytest.fixture(scope="session")
def project(tmp_path_factory, new_home, full_assistant):
    """`full_assistant` sees to the downloads."""
    return Project(tmp_path_factory.mktemp("project"), new_home())
