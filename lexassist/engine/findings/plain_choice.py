"""The one word that `plain` would offer for a gap: it keeps the meaning, and leads into no circle."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from lexassist.engine.doubt.rivals import RivalFit, compare
from lexassist.engine.findings.plain_model import plain_chances
from lexassist.engine.fit.masked_passes import shared_passes
from lexassist.engine.model_interface import Models
from lexassist.language.corpus.counts import load_counts
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tokens import Candidate, Gap
from lexassist.language.wording.phrase_lists import listed_words
from lexassist.language.wording.replacement import replacement
from lexassist.language.wording.word_classes import is_descriptive
from lexassist.language.words.dialect import to_us
from lexassist.language.words.lexicon import Relation, load_lexicon
from lexassist.language.words.thesaurus import load_thesaurus

_LEAST_CHANCE = 0.05  # no threshold is lower
_CLOSEST_NOUNS = 3  # of a thesaurus sense; its later nouns often name other things
_FAVOUR = 5  # proposals of a word for each time that it was replaced
_TIE = 0.98  # the share of a chance from which another counts as just as high


class BetterWord(NamedTuple):
    """`chance` is that a reader would propose it."""

    candidate: Candidate
    chance: float


def better_word(models: Models, gap: Gap, comparison: RivalFit) -> BetterWord | None:
    """The likeliest rival that means the same, reads correctly and is not informal."""
    written = comparison.rivals.candidates[0].lemma  # it may be supposed, and not the gap's own
    lemma, candidates = to_us(written), comparison.rivals.candidates
    allowed = [row for row, rival in enumerate(candidates) if row and _may_replace(lemma, to_us(rival.lemma), gap.pos)]
    if not allowed or is_favoured(models, lemma):
        return None
    chances = plain_chances(models, replace(gap, lemma=written), comparison)
    likely = sorted((row for row in allowed if chances[row] >= _LEAST_CHANCE), key=lambda row: -chances[row])
    grammatical = (row for row in likely if replacement(gap, candidates[row].lemma))
    return next((BetterWord(candidates[row], float(chances[row])) for row in grammatical), None)


def is_favoured(models: Models, lemma: str) -> bool:
    """Whether readers propose the word far more often than they replace it. Such a word is never marked."""
    tallies, lemma = models.settings["tallies"], to_us(lemma)
    return bool(tallies.get(f">{lemma}", 0) >= _FAVOUR * (tallies.get(f"{lemma}>", 0) + 1))


def _next_word(models: Models, gap: Gap, written: Candidate) -> BetterWord | None:
    """The word that would be offered if `written` stood in the gap."""
    gaps = content_gaps(gap.sentence)
    predictions = models.masked_predictions(gaps, shared_passes)[gaps.index(gap) :][:1]  # the sweep's, from the cache
    [comparison] = compare(models, [gap], predictions, [written])
    return better_word(models, gap, comparison)


def closes_a_circle(models: Models, gap: Gap, better: BetterWord) -> bool:
    """Whether taking each offer in turn would lead back to the written word, with no step less likely than this one.

    Readers propose many pairs in both directions. Dropping the weakest step of every circle keeps the likelier one.
    """
    seen = {gap.lemma}
    step: BetterWord | None = better
    while step and step.chance >= _TIE * better.chance:
        if step.candidate.lemma in seen:
            return step.candidate.lemma == gap.lemma
        seen.add(step.candidate.lemma)
        step = _next_word(models, gap, step.candidate)
    return False


def _classifies(adjective: str) -> bool:
    """Whether it names a class and not a quality, in its first sense, or in any if the corpus never grades it."""
    lexicon = load_lexicon()
    relations = (
        {relation for relation, _ in lexicon.related(sense.synset)} for sense in lexicon.senses(adjective, "a")
    )
    is_graded = any(load_counts().phrase(f"{degree} {adjective}") for degree in ("very", "too"))
    return not is_descriptive(adjective) or (not is_graded and any(Relation.SIMILAR not in own for own in relations))


@lru_cache(20_000)
def _may_replace(lemma: str, other: str, pos: str) -> bool:
    """They must share a WordNet sense, or each be listed for the other in the thesaurus.

    No other word says the same as an adjective such as "optical".
    """
    if other in listed_words("informal") or (pos == "a" and _classifies(lemma)):
        return False
    if other in load_lexicon().synonyms(lemma, pos):
        return True
    senses, most = load_thesaurus().senses, _CLOSEST_NOUNS if pos == "n" else None
    return all(any(b in words[:most] for words in senses(a, pos)) for a, b in ((lemma, other), (other, lemma)))
