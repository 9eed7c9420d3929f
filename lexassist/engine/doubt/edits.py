"""The candidate edits for a suspect: what could replace the word, or be missing before it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexassist.engine.doubt.faults import other_article
from lexassist.engine.doubt.prepositions import governed_counts
from lexassist.engine.doubt.rivals import LINKS, rivals_of
from lexassist.engine.model_interface import Models, SuspectViews
from lexassist.language.encoder.detector import MISSING, WordScores
from lexassist.language.parsing.tokens import Candidate, Gap
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import all_forms, base_form
from lexassist.language.words.offensive import offends
from lexassist.language.words.spelling import is_word, load_vocabulary
from lexassist.language.words.word_lists import frequency

_PREDICTED = 6  # words taken from each of the encoder's predictions
_APOSTROPHE_PLACES = re.compile(r"(?=s$)|(?<=n)(?=t$)|(?=(?:re|ve|ll|m|d)$)")
_RAREST_FORM = 2e-8


class Action(Enum):
    KEEP = "keep"
    REWORD = "reword"  # something is wrong, but no listed edit mends it
    DELETE = "delete"
    REPLACE = "replace"
    INSERT = "insert"


class EditOption(NamedTuple):
    """One choice of the doubt model. `links` says how strongly each of `LINKS` ties the word to the written one."""

    action: Action
    word: Candidate = Candidate("", "")
    links: tuple[float, ...] = (0,) * len(LINKS)


@dataclass(frozen=True, eq=False)
class Suspect:
    """A word that may be wrong or, if `is_missing`, before which one may be missing.

    `odds` are the screening's log-odds of that, `nearby` the highest of those of the places next to it, and
    `elsewhere` the mean chance of a fault at the other words of the sentence. `scores` are the detector's.
    """

    gap: Gap
    is_missing: bool
    odds: float
    nearby: float
    elsewhere: float
    scores: WordScores | None


def options_for(models: Models, suspect: Suspect, views: SuspectViews) -> list[EditOption]:
    """Keeping the text comes first, and rewording it second."""
    fixed = [EditOption(Action.KEEP), EditOption(Action.REWORD)]
    if suspect.is_missing:
        return [*fixed, *(EditOption(Action.INSERT, Candidate(word, word)) for word in _insertions(suspect, views))]
    return [*fixed, EditOption(Action.DELETE), *_replacements(models, suspect, views)]


def _insertions(suspect: Suspect, views: SuspectViews) -> Iterable[str]:
    assert suspect.scores
    gap = suspect.gap
    likeliest = (MISSING[2 + index] for index in np.argsort(-suspect.scores.missing[2:])[:_PREDICTED])
    article = indefinite_article(gap.sentence.text[gap.span.start :])
    words = (article if word in ("a", "an") else word for word in (*likeliest, *_predicted(views)))
    return [word for word in dict.fromkeys(words) if word != gap.word.lower() and not offends("", word)]


def _replacements(models: Models, suspect: Suspect, views: SuspectViews) -> Iterator[EditOption]:
    gap, written = suspect.gap, suspect.gap.word.lower()
    rivals = rivals_of(Candidate(gap.lemma, written), gap.pos, gap.tag)
    options = {
        word.form: EditOption(Action.REPLACE, word, tuple(links))
        for word, links in zip(rivals.candidates[1:], rivals.channel[1:, : len(LINKS)].tolist(), strict=True)
    }
    forms = [other_article(gap.sentence.text, gap.span), *governed_counts(gap)]
    if suspect.scores:  # counts alone cannot tell which form or small word a sentence needs
        forms += [*_predicted(views), *_other_forms(gap), *models.settings["confusions"].get(written, ())]
    for form in forms:
        if form in ("a", "an") and written not in ("a", "an"):
            form = indefinite_article(gap.sentence.text[gap.span.end :].strip() or "x")
        if form and to_us(form) != to_us(written) and not offends(gap.lemma, form):
            options.setdefault(form, EditOption(Action.REPLACE, Candidate(base_form(form), form)))
    if written in ("a", "an") and not forms[0]:
        options.pop("an" if written == "a" else "a", None)
    yield from options.values()


def _predicted(views: SuspectViews) -> Iterator[str]:
    for prediction in filter(None, views):
        words = (word for word in prediction.likeliest if word in load_vocabulary().numbers or word in ("a", "i"))
        yield from islice(words, _PREDICTED)


def _other_forms(gap: Gap) -> Iterator[str]:
    """The word's inflections, and the word with an apostrophe added or taken away."""
    written = gap.word.lower()
    bare = written.replace("'", "")
    forms = all_forms(gap.lemma) | all_forms(base_form(bare)) | {bare}
    yield from sorted(form for form in forms if frequency(form) > _RAREST_FORM and is_word(form))
    for place in _APOSTROPHE_PLACES.finditer(bare):
        if frequency(form := f"{bare[: place.start()]}'{bare[place.start() :]}") > _RAREST_FORM:
            yield form
    if gap.pos == "n" and bare == written:
        yield written + ("'" if written.endswith("s") else "'s")
