"""Texts labelled academic, fiction or general: corpus documents by their source, and drafts by their headers."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexassist.engine.options import Genre
from lexassist.language.words.word_counts import words_of
from lexassist.training.data.corpus import read_corpus
from lexassist.training.data.labelled import labelled_rows
from lexassist.training.data.own_data import training_data

# Textbooks, essays, reports and popular science lie between the genres, and are left out.
_BY_SOURCE = {
    "science": Genre.ACADEMIC,
    "fiction": Genre.FICTION,
    "government": Genre.GENERAL,
    "nonfiction": Genre.GENERAL,
}
_UNCLEAR = re.compile(
    r"essay|report|proposal|chart|process|memoir|personal story|law article|/OUP/|/plos/|/government/(?!Media|About)"
)
_ACADEMIC = re.compile(r"\b(paper|thesis|abstract|methods|discussion|introduction|chapter|research)$")
_FICTION = re.compile(r"\b(story|fiction)$")
_DRAFT_HEADER = re.compile(r"(?m)^# .*\| *(.*)\n")


class GenreText(NamedTuple):
    source: str
    genre: Genre
    words: list[str]
    is_held_out: bool


def read_genre_texts(data: Path) -> Iterator[GenreText]:
    for document in read_corpus(data):
        if document.genre in _BY_SOURCE and not _UNCLEAR.search(document.name):
            yield GenreText("corpus", _BY_SOURCE[document.genre], [*words_of(document.text)], document.role == "test")
    for text in dict.fromkeys(row["text"] for row in labelled_rows(data, "tetra_train")):
        yield GenreText("TETRA", Genre.ACADEMIC, [*words_of(text)], False)
    for file in sorted(training_data("drafts").glob("*.txt")):
        parts = _DRAFT_HEADER.split(file.read_text(encoding="utf-8"))
        for label, text in zip(parts[1::2], parts[2::2], strict=True):
            if not _UNCLEAR.search(label):
                yield GenreText("drafts", _draft_genre(label), [*words_of(text)], zlib.crc32(text.encode()) % 4 == 0)


def _draft_genre(label: str) -> Genre:
    if _ACADEMIC.search(label) and label != "self-introduction":
        return Genre.ACADEMIC
    return Genre.FICTION if _FICTION.search(label) else Genre.GENERAL
