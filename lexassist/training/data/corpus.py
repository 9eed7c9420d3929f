"""The reference corpus, tagged once and cached, and its division into training and held-out documents."""

import gzip
import json
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from sys import intern
from typing import Any

from joblib import Parallel, delayed

from lexassist.errors import InputError
from lexassist.language.parsing.tagger import Tagger
from lexassist.language.parsing.tokens import Sentence, Token
from lexassist.storage.atomic import write_atomically
from lexassist.storage.folders import cache_folder
from lexassist.text.paragraphs import read_block
from lexassist.text.progress import Progress, silent
from lexassist.text.prose import Block


@dataclass(frozen=True)
class CorpusDocument:
    name: str
    genre: str
    text: str

    @property
    def role(self) -> str:
        """`train` is for the counts and lexical choice, `tune` for the models built on those, `test` for measuring."""
        return {0: "test", 1: "tune"}.get(zlib.crc32(self.name.encode()) % 25, "train")

    def paragraphs(self) -> list[tuple[Sentence, ...]]:
        """The tagged text."""
        stored = json.loads(gzip.decompress(_tag_once(self).read_bytes()))
        return [tuple(_restore(*sentence) for sentence in paragraph) for paragraph in stored]

    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs() for sentence in paragraph]


def read_rows(path: Path) -> list[dict[str, Any]]:
    """The objects of a gzipped JSON Lines file."""
    if not path.is_file():
        raise InputError(f"The data folder has no {path.parent.name}/{path.name}.")
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines if line.strip()]
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise InputError(f"{path} is damaged, or is not gzipped JSON Lines. Copy it again.") from error


def read_corpus(data: Path, role: str | None = None) -> list[CorpusDocument]:
    """Every document, or those of one role. A file's name is its documents' genre."""
    files = sorted((data / "corpus").glob("*.jsonl.gz"))
    if not files:
        raise InputError(f"{data} has no corpus/*.jsonl.gz files.")
    documents = (CorpusDocument(row["id"], f.name.split(".")[0], row["text"]) for f in files for row in read_rows(f))
    return [document for document in documents if role in (None, document.role)]


def tag_corpus(documents: list[CorpusDocument], progress: Progress = silent) -> None:
    """Fill the cache on every core. A stopped run resumes."""
    waiting = [document for document in documents if not _cache_path(document).exists()]
    jobs = Parallel(n_jobs=-1, return_as="generator_unordered")(delayed(_tag_once)(document) for document in waiting)
    for done, _ in enumerate(jobs, 1):
        progress("Tagging the corpus", done, len(waiting))


@cache
def shared_tagger() -> Tagger:
    return Tagger()


def _cache_path(document: CorpusDocument) -> Path:
    encoded = document.text.encode()
    return cache_folder() / "tagged" / f"{zlib.crc32(encoded):08x}-{len(encoded)}.json.gz"


def _tag_once(document: CorpusDocument) -> Path:
    path = _cache_path(document)
    if not path.exists():
        texts = [paragraph.text for source in document.text.split("\n\n") for paragraph in read_block(Block(source))]
        tagged = [[(s.text, s.start, s.tokens) for s in sentences] for sentences in shared_tagger().tag(texts)]
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, gzip.compress(json.dumps(tagged).encode(), 3))
    return path


def _restore(text: str, start: int, rows: list[list[Any]]) -> Sentence:
    tokens = (Token(intern(r[0]), r[1], intern(r[2]), intern(r[3]), intern(r[4]), r[5]) for r in rows)
    return Sentence(text, start, tuple(tokens))
