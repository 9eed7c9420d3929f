"""The texts that the doubt model is fitted on. The detector, if the model has one, has seen none of them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexassist.text.paragraphs import read_block
from lexassist.text.prose import Block
from lexassist.training.data.corpus import CorpusDocument, read_corpus, shared_tagger
from lexassist.training.data.corrected import (
    Corrected,
    LabelledEdit,
    read_drafts,
    read_realec,
    read_tetra,
    read_wrong_words,
)
from lexassist.training.data.planting import Planter

_REALEC_SENTENCES = 10  # the set's sentences are shuffled, so this many stand for an essay
_EXCERPTS_A_GENRE = {"fiction": 20}  # any other has 8
_TETRA_STEP = 3  # a paper comes once for each of its editors
_EXCERPT_WORDS = 700
# Edited prose is left alone, or given the few errors of a fluent writer. `Planter.plant` explains the two numbers.
_PLANTING = ((0, 0), (0.1, 20), (0, 0), (0.3, 8))


def doubt_texts(data: Path, seed: int, has_detector: bool) -> dict[str, list[Corrected]]:
    realec = read_realec(data, held_out=True)
    return {
        "drafts": read_drafts(held_out=True),
        "wrong words": read_wrong_words(held_out=True) + ([] if has_detector else read_wrong_words(held_out=False)),
        "realec": [joined(realec[n : n + _REALEC_SENTENCES]) for n in range(0, len(realec), _REALEC_SENTENCES)],
        "tetra": read_tetra(data, held_out=True)[::_TETRA_STEP],
        "corpus": [*_excerpts(read_corpus(data, "tune"), random.Random(seed))],
    }


def confusions() -> dict[str, dict[str, int]]:
    """How often the detector's training drafts correct each word to each other word."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for draft in read_drafts(held_out=False):
        for span, fix, _ in draft.corrections:
            written = span.of(draft.text).lower()
            if fix and all(word.replace("'", "").isalpha() for word in (written, fix)):
                counts[written][fix.lower()] += 1
    return {written: dict(own.most_common(12)) for written, own in sorted(counts.items())}


def joined(texts: Sequence[Corrected], separator: str = "\n\n") -> Corrected:
    text, corrections = "", list[LabelledEdit]()
    for one in texts:
        corrections += [c._replace(span=c.span.shifted(len(text))) for c in one.corrections]
        text += one.text + separator
    return Corrected(text.removesuffix(separator), tuple(corrections))


def excerpt(document: CorpusDocument, words: int, generator: random.Random) -> list[str]:
    """Consecutive paragraphs from a random place, with at least so many words if the document has them."""
    paragraphs = [one.text for source in document.text.split("\n\n") for one in read_block(Block(source))]
    taken: list[str] = []
    for paragraph in paragraphs[generator.randrange(max(1, len(paragraphs) - 10)) :]:
        if sum(len(text.split()) for text in taken) >= words:
            break
        taken.append(paragraph)
    return taken


def _excerpts(documents: Sequence[CorpusDocument], generator: random.Random) -> Iterator[Corrected]:
    """Every third clean excerpt is cut into its paragraphs, as a client of the server would send it."""
    planter = Planter(read_drafts(held_out=False))
    for genre in dict.fromkeys(document.genre for document in documents):
        own = [document for document in documents if document.genre == genre]
        for number in range(min(_EXCERPTS_A_GENRE.get(genre, 8), sum(len(one.text) for one in own) // 4000 + 2)):
            paragraphs = excerpt(own[number % len(own)], _EXCERPT_WORDS, generator)
            strength, slips = _PLANTING[number % len(_PLANTING)]
            if strength:
                planted = (
                    joined([planter.plant(one, strength, generator, slips) for one in sentences], " ")
                    for sentences in shared_tagger().tag(paragraphs)
                )
                yield joined([*planted])
            elif number % 3:
                yield Corrected("\n\n".join(paragraphs))
            else:
                yield from map(Corrected, paragraphs)
