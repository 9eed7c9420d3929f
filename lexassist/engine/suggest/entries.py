"""The entries of a word's list, before they are placed in a document: corrections, then alternatives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lexassist.engine.doubt.corrections import MOST_CORRECTIONS, corrections_for
from lexassist.engine.doubt.model import Doubt
from lexassist.engine.options import RankOptions
from lexassist.engine.results import Reason, SuggestionKind, Term
from lexassist.engine.scoring.calibration import acceptance
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.suggest.candidates import is_admissible
from lexassist.engine.suggest.explanations import FitReasons, Reasons, SubstitutionReasons, correction_reasons
from lexassist.engine.suggest.family import Topic
from lexassist.engine.suggest.pool import Question
from lexassist.engine.suggest.relatives.ranking import RankedRelative, rank_relatives
from lexassist.engine.suggest.substitution import SHORTLIST, shortlist
from lexassist.language.parsing.tokens import Candidate
from lexassist.language.wording.replacement import Replacement, respelling
from lexassist.language.words import spelling
from lexassist.language.words.dialect import Dialect, in_dialect, to_us
from lexassist.language.words.inflection import inflect, lemma_of
from lexassist.language.words.offensive import offends
from lexassist.language.words.word_lists import zipf
from lexassist.language.words.wordnet_links import links

_SLIP_WEIGHT = 5.0  # the fit that one unit of slip cost outweighs
_STEER_WEIGHT = 1.5  # for a tenfold difference in frequency, at full steer


class Entry(NamedTuple):
    wording: Replacement
    kind: SuggestionKind
    probability: float
    reasons: Reasons
    sense: int | None = None


class Nudge(NamedTuple):
    """A push that the writer's own choices give a lemma: `amount`, or more if it needs that to reach `place`.

    `spelling` is the writer's own for it, which no dialect overrides.
    """

    amount: float
    detail: str
    spelling: str = ""
    place: int | None = None


@dataclass(frozen=True)
class Listing:
    question: Question
    options: RankOptions
    dialect: Dialect | None
    nudges: Mapping[str, Nudge] = field(default_factory=dict)

    def corrections(self, doubt: Doubt) -> list[Entry]:
        found = corrections_for(doubt, self.dialect)
        reasons = correction_reasons(self.question, doubt, [row for row, _ in found], self.options.details)
        return [
            Entry(wording, SuggestionKind.CORRECTION, float(doubt.meant[row]), own)
            for (row, wording), own in zip(found, reasons, strict=True)
        ]

    def respellings(self) -> list[Entry]:
        """For a misspelling: near words, by their fit and the size of the slip."""
        gap = self.question.gap
        near = {word: cost for word, cost in spelling.corrections(gap.word.lower()) if not offends(gap.lemma, word)}
        fit = FitReasons(self.question, [Candidate(lemma_of(word, gap.pos), word) for word in near])
        scores = fit.scores[1:] - _SLIP_WEIGHT * np.array([*near.values()])
        entries: dict[str, Entry] = {}
        for row in np.argsort(-scores, kind="stable")[: MOST_CORRECTIONS + 2].tolist():
            word, cost = [*near.items()][row]
            slip = Term("slip", cost, -_SLIP_WEIGHT, -_SLIP_WEIGHT * cost)
            *reasons, last = sorted(
                fit.of([row + 1], self.options.details)[0], key=lambda reason: reason.name == Topic.WORD
            )
            detail = f"“{gap.word}” is a {'small' if cost < 1.1 else 'large'} slip away from “{word}”. {last.detail}"
            reasons.append(Reason("Spelling", last.contribution + slip.contribution, detail, (), (*last.terms, slip)))
            spelled = in_dialect(word, self.dialect)
            probability = float(softmax(scores)[row])
            wording = respelling(gap, spelled, lemma_of(spelled, gap.pos))
            entries.setdefault(spelled, Entry(wording, SuggestionKind.CORRECTION, probability, tuple(reasons)))
        return [*entries.values()]

    def alternatives(self, also: Sequence[str] = ()) -> list[Entry]:
        """The best `top` by substitution, in order, and among or after them the lemmas in `also`."""
        question = self.question
        wanted = [*also, *(lemma for lemma, nudge in self.nudges.items() if nudge.amount > 0)]
        if question.models.name == "relatives":
            return self._relatives(wanted)
        short = shortlist(question, max(SHORTLIST, self.options.top + 5), wanted)
        if short is None:
            return []
        explained, lemmas = SubstitutionReasons(short), short.pool.lemmas
        probabilities = acceptance(explained.scores, question.models.settings["acceptance"]).tolist()
        preferences = self._preferences(lemmas, explained.scores.tolist())
        totals = explained.scores + [sum(reason.contribution for reason in own) for own in preferences]
        strongest = links(*question.entry).strongest
        entries: list[Entry] = []
        for row in np.argsort(-totals, kind="stable").tolist():
            lemma = lemmas[row]
            # Two lemmas may have one form.
            if len({entry.wording.text for entry in entries}) >= max(self.options.top, 1) and lemma not in also:
                continue
            if wording := self._wording(lemma, insist=lemma in wanted):
                reasons = explained.of(row, self.options.details) + preferences[row]
                sense = strongest[lemma][1].target.synset if lemma in strongest else None
                entries.append(Entry(wording, SuggestionKind.ALTERNATIVE, probabilities[row], reasons, sense))
        return entries

    def _wording(self, lemma: str, *, insist: bool) -> Replacement | None:
        """A word that the writer asked for is offered even if it may not read correctly."""
        gap, own = self.question.gap, self.nudges[lemma].spelling if lemma in self.nudges else ""
        wording = self.question.wording(own or lemma, None if own else self.dialect)
        if wording is None and insist:
            return respelling(gap, in_dialect(inflect(lemma, gap.tag), self.dialect), lemma)
        return wording

    def _relatives(self, wanted: Sequence[str]) -> list[Entry]:
        """The second paper's list. A wanted word that is no relative starts below them all."""
        question = self.question
        ranked = rank_relatives(question.gap, question.models.fit.counts, 30 + 2 * self.options.top)
        found = {one.lemma: one for one in ranked if is_admissible(*question.entry, to_us(one.lemma))}
        lowest = min((one.score for one in ranked), default=0) - 1
        unrelated = (Reason(str(Topic.MEANING), lowest, "The dictionary does not relate it to your word."),)
        found |= {lemma: RankedRelative(lemma, lowest, unrelated, 0, None) for lemma in wanted if lemma not in found}
        preferences = self._preferences([*found], [one.score for one in found.values()]) if found else []
        entries = [
            Entry(wording, SuggestionKind.ALTERNATIVE, one.probability, one.reasons + own, one.sense)
            for (lemma, one), own in zip(found.items(), preferences, strict=True)
            if (wording := self._wording(lemma, insist=lemma in wanted))
        ]
        return sorted(entries, key=lambda entry: -sum(reason.contribution for reason in entry.reasons))

    def _preferences(self, lemmas: list[str], scores: list[float]) -> list[Reasons]:
        """The steer and the nudges, as one more reason for each lemma that they touch."""
        weight, usual = _STEER_WEIGHT * self.options.steer, float(np.mean([*map(zipf, lemmas)]))
        steers = [Term("steer", zipf(lemma) - usual, weight, weight * (zipf(lemma) - usual)) for lemma in lemmas]
        steered = sorted(
            (score + steer.contribution for score, steer in zip(scores, steers, strict=True)), reverse=True
        )
        found: list[Reasons] = []
        for lemma, score, steer in zip(lemmas, scores, steers, strict=True):
            parts = [(steer, f"You asked for {'more common' if weight > 0 else 'rarer'} words.")] if weight else []
            if nudge := self.nudges.get(lemma):
                amount = nudge.amount
                if nudge.place:
                    amount += max(0, steered[: nudge.place][-1] - score - steer.contribution)
                parts.append((Term("preferred", 1, amount, amount), nudge.detail))
            terms, detail = tuple(term for term, _ in parts), " ".join(detail for _, detail in parts)
            total = sum(term.contribution for term in terms)
            found.append((Reason(str(Topic.PREFERENCE), total, detail, (), terms),) if parts else ())
        return found
