"""A gap's WordNet relatives with their corpus matches, and their scores under given settings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.suggest.relatives.complements import complement_fit
from lexassist.engine.suggest.relatives.matches import Matches, context_matches, wildcard_candidates
from lexassist.engine.suggest.relatives.settings import (
    TIES_ONLY,
    BackOff,
    CandidateSet,
    Length,
    RelativesSettings,
    SenseFilter,
)
from lexassist.language.corpus.counts import Counts
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.inflection import inflect
from lexassist.language.words.lexicon import Relation, load_lexicon
from lexassist.language.words.relatives import Relative, relatives_of
from lexassist.storage.bundles import Array

# The paper ranks by these criteria in turn. Here they are summed: a matched token is worth 1, and the others less.
CRITERIA = ("length", "distance", "sense", "hits", "back-off", "filter")
_DISTANCE, _HITS, _BACK_OFF, _FILTERED = -0.25, 1e-4, 1e-6, -20.0
_WILDCARD_DISTANCE = 3


@dataclass(frozen=True)
class RelativeScores:
    """For each candidate: the `parts` of its score, the index of its best link or -1, and whether it is `offered`."""

    parts: Array
    links: Array
    offered: Array

    @property
    def order(self) -> Array:
        order = np.argsort(-self.parts.sum(axis=1), kind="stable")
        return order.compress(self.offered[order])


class RelativePool:
    """The candidates of the widest `CandidateSet`, then those that only a wildcard query finds.

    `rows` has the candidate of each of `links`.
    """

    def __init__(self, gap: Gap, counts: Counts, *, wildcards: bool = True) -> None:
        links = relatives_of(gap.lemma, gap.pos)
        self.links = [link for link in links if CandidateSet.HYPE2.holds(link) and not link.sense.capitalised]
        lemmas = [link.lemma for link in self.links] + (wildcard_candidates(gap, counts) if wildcards else [])
        rows = {lemma: row for row, lemma in enumerate(dict.fromkeys(lemmas))}
        self.choice = Choice(gap, tuple(Candidate(lemma, inflect(lemma, gap.tag)) for lemma in rows))
        self._batch = Batch.of(self.choice, counts)
        self.rows = np.array([rows[link.lemma] for link in self.links], np.intp)
        self._in_set = {kind: np.array([*map(kind.holds, self.links)], bool) for kind in CandidateSet}
        self._passes = {kind: np.array([*map(kind.passes, self.links)], bool) for kind in SenseFilter}
        measures = [(_distance(link), link.target.rank, link.sense.rank) for link in self.links]
        self._distance, self._target_rank, self._own_rank = np.array(measures, float).reshape(-1, 3).T

    def matches(self, length: Length) -> Matches:
        return self._matches[length is not Length.NO_PUNCTUATION]

    def scores(self, settings: RelativesSettings) -> RelativeScores:
        """By the paper's method. The parts are CRITERIA."""
        size = len(self.choice.candidates)
        weights = settings.sense_weight / (self._target_rank * (self._own_rank if settings.both_senses else 1))
        filtered = ~(self._in_set[settings.candidates] & self._passes[settings.sense_filter])
        by_link = np.array([_DISTANCE * self._distance, weights, _FILTERED * filtered])
        # Links are assigned worst first, so each candidate keeps its best. Index -1 selects the wildcard's column.
        links, order = np.full(size, -1), np.argsort(-by_link.sum(axis=0), kind="stable")[::-1]
        links[self.rows[order]] = order
        wildcard = [_DISTANCE * _WILDCARD_DISTANCE, 0, 2 * _FILTERED]
        distance, sense, penalty = np.column_stack([by_link, wildcard])[:, links]

        found = self.matches(settings.length)
        matched = found.length > 1
        extra = found.batch.records["size"] - 1 if settings.length is Length.ALL_TOKENS else 0
        length = matched * (found.length + extra - 1)
        hits = _HITS * matched * np.log1p(found.hits)
        back_off = _BACK_OFF * self._back_offs[settings.back_off]
        if settings.sense_weight <= TIES_ONLY:
            sense = sense * matched
        offered = ((links >= 0) | settings.wildcards) & (self.grammatical | (not settings.syntactic_filter))
        return RelativeScores(np.column_stack([length, distance, sense, hits, back_off, penalty]), links, offered)

    @cached_property
    def _matches(self) -> dict[bool, Matches]:
        return {marks: context_matches(self._batch, punctuation=marks) for marks in (True, False)}

    @cached_property
    def grammatical(self) -> Array:
        return complement_fit(self._batch).grammatical

    @cached_property
    def _back_offs(self) -> dict[BackOff, Array]:
        senses, pos = load_lexicon().senses, self.choice.gap.pos
        semcor = [sum(sense.uses for sense in senses(lemma, pos)) for lemma, _ in self.choice.candidates]
        return {
            BackOff.SENSE_ORDER: 1 / np.arange(1, len(semcor) + 1),
            BackOff.SEMCOR: np.log1p(semcor),
            BackOff.CORPUS: np.log1p(self._batch.lemma_counts[1]),
        }


def _distance(link: Relative) -> int:
    """Synonyms come before hypernyms, and immediate hypernyms before further ones."""
    return link.steps if link.relation is Relation.HYPERNYM else min(link.steps, 1)
