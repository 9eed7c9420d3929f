"""A folder of a writer's own documents, read and tagged."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexassist.errors import InputError, LexAssistError
from lexassist.formats import SUFFIXES, open_document
from lexassist.formats.project.listing import is_passed_over
from lexassist.language.corpus.tagged_text import TaggedText
from lexassist.language.parsing.tagger import Tagger
from lexassist.language.parsing.tokens import Sentence
from lexassist.language.words.english import is_english
from lexassist.storage.bundles import Array
from lexassist.text.paragraphs import read_block
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.documents import Documents
from lexassist.training.resources.counts import ngram_keys

MOST_WORDS = 3_000_000
# A sentence is a copy if more than this share of its n-grams of this length occurred earlier.
_COPIED_SHARE, _RUN = 1 / 3, 5


class Skipped(NamedTuple):
    path: Path
    reason: str


@dataclass(frozen=True)
class Writing:
    """The English paragraphs of each file that was read."""

    files: list[list[str]]
    words: int
    skipped: list[Skipped]

    def tagged(self, tagger: Tagger, progress: Progress = silent) -> Documents:
        total, done = sum(map(len, self.files)), 0

        def sentences(paragraphs: list[str]) -> Iterator[Sentence]:
            nonlocal done
            for paragraph in tagger.tag(paragraphs):
                done += 1
                progress("Parsing your writing", done, total)
                yield from paragraph

        return Documents.of(map(sentences, self.files))


def read_folder(folder: Path, progress: Progress = silent) -> Writing:
    """Everything under a folder, apart from hidden files and what links to other folders lead to."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder that holds your documents.")
    skipped: list[Skipped] = []
    paths = list(_files_under(folder, skipped))
    files, words = [], 0
    for path in tracked(paths, progress, "Reading your documents"):
        try:
            files.append(_english_paragraphs(path))
            words += sum(len(paragraph.split()) for paragraph in files[-1])
        except LexAssistError as error:
            skipped.append(Skipped(path, str(error.__cause__ if isinstance(error.__cause__, InputError) else error)))
        if words > MOST_WORDS:
            raise InputError(f"{folder} holds more than {MOST_WORDS:,} words. Choose a smaller folder.")
    return Writing(files, words, skipped)


def copied_tokens(text: TaggedText) -> Array:
    """Whether each token is in a sentence that mostly repeats earlier text, as a second draft does."""
    *_, (tokens, keys) = ngram_keys(text, _RUN)
    repeated = np.ones(len(keys), bool)
    repeated[np.unique(keys, return_index=True)[1]] = False
    sentences, size = text.sentence[tokens], len(text.openings) + 1
    copied: Array = np.bincount(sentences, repeated, size) > _COPIED_SHARE * np.bincount(sentences, minlength=size)
    return copied.take(text.sentence)


def _files_under(folder: Path, skipped: list[Skipped]) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        skipped.append(Skipped(Path(error.filename), f"{error.strerror}."))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not is_passed_over(Path(parent, name)))
        yield from (path for name in sorted(names) if not is_passed_over(path := Path(parent, name)))


def _english_paragraphs(path: Path) -> list[str]:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError("It is not in a format that LexAssist reads.")
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where access is denied)
        raise InputError("It is not an ordinary file, or cannot be reached.")
    blocks = open_document(path).prose().blocks
    paragraphs = [paragraph.text for _, block in blocks for paragraph in read_block(block)]
    if not (english := list(filter(is_english, paragraphs))):
        raise InputError("It has no English prose.")
    return english
