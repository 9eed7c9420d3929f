"""The labelled substitution sets, as gaps in documents."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.errors import InputError
from lexassist.language.words.dialect import to_us
from lexassist.text.prose import Block, Prose
from lexassist.text.spans import Span
from lexassist.training.data.corpus import read_rows, shared_tagger

TWSI = "twsi_train"
_RUN = 50  # sentences


@dataclass(frozen=True)
class LabelledItem:
    """`labels` are votes or approvals by lemma. `source` names the CoInCo document, or else the set.

    `fold` names a run of sentences, for cross-validation.
    """

    row: dict[str, Any]
    manuscript: Manuscript
    site: Site
    labels: dict[str, float]
    source: str
    fold: str

    @property
    def key(self) -> str:
        return f"{self.source} {self.row['id']}"


def labelled_rows(data: Path, name: str) -> list[dict[str, Any]]:
    return read_rows(data / "labelled" / f"{name}.jsonl.gz")


def read_items(data: Path, name: str, whole_documents: bool = True) -> list[LabelledItem]:
    """The items whose span is a gap. With `whole_documents`, CoInCo's snippets are rejoined into their documents."""
    documents = defaultdict(list)
    for row in labelled_rows(data, name):
        documents[row["sentence"].split(":")[0] if "sentence" in row else name].append(row)
    return [item for source, rows in documents.items() for item in _items(source, rows, whole_documents)]


def _items(source: str, rows: list[dict[str, Any]], whole_documents: bool) -> Iterator[LabelledItem]:
    numbers = {text: number for number, text in enumerate(dict.fromkeys(row["text"] for row in rows))}
    snippets = {text: _manuscript_of(text) for text in numbers}
    found = []
    for row in rows:
        try:
            found.append((row, snippets[row["text"]].site(Span(row["start"], row["end"]))))
        except InputError:
            continue
    # Snippets overlap, so the document is made of each labelled sentence once.
    sentences = {row.get("sentence"): site.gap.sentence.text for row, site in found}
    whole = _manuscript_of(*sentences.values()) if whole_documents and None not in sentences else None
    for row, site in found:
        labels: dict[str, float] = defaultdict(float)
        for word, label in (row.get("votes") or row["approval"]).items():
            labels[to_us(word.lower().strip())] += label
        fold = f"{source}:{numbers[row['text']] // _RUN}"
        yield LabelledItem(row, whole or snippets[row["text"]], site, dict(labels), source, fold)


def _manuscript_of(*paragraphs: str) -> Manuscript:
    blocks, start = [], 0
    for paragraph in paragraphs:
        blocks.append((start, Block(paragraph)))
        start += len(paragraph) + 2
    manuscript = Manuscript(shared_tagger())
    manuscript.update(Prose("\n\n".join(paragraphs), tuple(blocks)))
    return manuscript


def sample_per_word(items: list[LabelledItem], per_word: int, seed: int = 0) -> list[LabelledItem]:
    """The items in a random order, with at most `per_word` for each lemma and part of speech."""
    taken: Counter[tuple[str, str]] = Counter()
    kept = []
    for item in sorted(items, key=lambda item: zlib.crc32(f"{seed} {item.row['id']}".encode())):
        word = item.site.gap.lemma, item.site.gap.pos
        taken[word] += 1
        if taken[word] <= per_word:
            kept.append(item)
    return kept


@cache
def voted_items(data: Path) -> list[LabelledItem]:
    """The items from which people's choices are counted."""
    return [*read_items(data, "coinco_train"), *read_items(data, TWSI)]
