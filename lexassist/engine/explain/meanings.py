"""Choosing the sense to define, for the written word and for each suggestion."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from lexassist.engine.explain.explanations import Meaning
from lexassist.engine.results import Suggestion, SuggestionKind
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.relatives.complements import allowed_frames
from lexassist.engine.suggest.technical_terms import dictionary_compound, field_of
from lexassist.engine.suggest.whole_phrase import free_phrase
from lexassist.language.corpus.partners import typical_partners, usual_preposition
from lexassist.language.corpus.vectors import WordVectors, unit
from lexassist.language.parsing.syntax import dependents
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.definitions import Gloss, gloss_reader
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import forms_of
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, Sense, load_lexicon
from lexassist.language.words.offensive import is_offensive
from lexassist.language.words.relatives import relatives_of
from lexassist.language.words.word_counts import words_of
from lexassist.language.words.word_lists import word_set
from lexassist.language.words.wordnet_links import link_kind
from lexassist.storage.bundles import Array

_CLASSES = dict(zip(PARTS_OF_SPEECH, ("noun", "verb", "adjective", "adverb"), strict=True))
_REACH = 12  # tokens on each side
_MOST_SENSES = 12  # the commonest; WordNet has over 40 for some verbs
# A sense's score is the log of its SemCor count, weighted, plus these. They are set by hand.
_PRIOR, _CONTEXT, _PARTNER, _OTHER_SENSE, _LIST, _FIELD = 0.6, 5.0, 3.0, 6.0, 1.0, 15.0
_WRONG_FRAME = 2.0
_LINKS = {"synonym": 1.0, "similar": 0.6, "more general": 0.5, "more specific": 0.3, "far more general": 0.1}
_RARE_CLASS = 0.2  # share of a word's uses


class Dictionary:
    """The entries for one gap. The written word's sense is chosen first, with the list as evidence."""

    def __init__(self, query: Query, suggestions: Sequence[Suggestion], *, is_doubted: bool) -> None:
        gap = query.gap
        self._query, self._vectors, self._gloss = query, query.models.vectors, gloss_reader()
        self._chances = {to_us(suggestion.lemma): suggestion.probability for suggestion in suggestions}
        self._tied, around = _context_words(gap)
        self._tied_vectors, self._context = self._vectors.of(sorted(self._tied)), _centre(self._vectors, around)
        self._frames = allowed_frames(gap) if gap.pos == "v" else 0
        # Another complement would make the word's usual preposition misleading: "aim at", in "aim to close".
        self._shows_preposition = not dependents(gap, "dobj", "xcomp", "ccomp") and gap.token.dep != "amod"
        self._is_term = any(reason.name == Topic.TERM for first in suggestions[:1] for reason in first.reasons)
        lemma, pos = query.headword
        if is_doubted:  # the sentence says nothing about a word that does not belong in it
            usual = _usual_class(lemma, pos)
            self.written = self._entry(gap.lemma, usual, next(iter(_senses(lemma, usual)), None))
        elif self._is_term:
            self.written = self._term()
        else:
            self.written = self._entry(gap.lemma, pos, self._best(lemma, pos, self._list_support(lemma, pos)))

    def meaning(self, suggestion: Suggestion) -> Meaning | None:
        lemma, pos = to_us(suggestion.lemma), self._query.gap.pos
        if suggestion.kind == SuggestionKind.CORRECTION or not pos:
            pos = pos if _senses(lemma, pos) else _usual_class(lemma, pos)
            return self._entry(suggestion.lemma, pos, self._best(lemma, pos, self._list_support(lemma, pos)))
        written = self.written.sense if self.written else None
        support = {}
        if written is not None and not self._is_term:
            near = self._vector(written)
            for sense in _senses(lemma, pos):
                support[sense.synset] = _OTHER_SENSE * float(self._vector(sense.synset) @ near)
        return self._entry(suggestion.lemma, pos, self._best(lemma, pos, support))

    def _term(self) -> Meaning | None:
        """The whole compound if the dictionary has it, or else the sense nearest to the term's field, however rare."""
        gap, (lemma, pos) = self._query.gap, self._query.headword
        if compound := dictionary_compound(gap):
            return self._entry(compound, "n", self._best(compound, "n", {}))
        field, support = field_of(self._query), {}
        if field:
            centre = _centre(self._vectors, (field.name, *sorted(field.signals)))
            for sense in _senses(lemma, pos):
                support[sense.synset] = _FIELD * float(self._vector(sense.synset) @ centre) - _prior(sense)
        return self._entry(gap.lemma, pos, self._best(lemma, pos, support))

    def _list_support(self, lemma: str, pos: str) -> dict[int, float]:
        """For each sense of a word, how likely its relatives in the list are."""
        by_sense: dict[int, dict[str, float]] = {}
        for relative in relatives_of(lemma, pos):
            own = by_sense.setdefault(relative.target.synset, {})
            weight = _LINKS[link_kind(relative)] * self._chances.get(relative.lemma, 0)
            own[relative.lemma] = max(own.get(relative.lemma, 0), weight)
        return {synset: _LIST * sum(weights.values()) for synset, weights in by_sense.items()}

    def _best(self, lemma: str, pos: str, support: Mapping[int, float]) -> Sense | None:
        def score(sense: Sense) -> float:
            context = _CONTEXT * float(self._vector(sense.synset) @ self._context)
            others = [word for word in self._words(sense.synset) if word != lemma]
            nearest = (self._vectors.of(others) @ self._tied_vectors.T).max(initial=0)
            context -= _WRONG_FRAME * bool(self._frames and sense.frames and not self._frames & sense.frames)
            return _prior(sense) + context + _PARTNER * float(nearest) + support.get(sense.synset, 0)

        return max(_senses(lemma, pos), key=score, default=None)

    def _words(self, synset: int) -> tuple[str, ...]:
        return _sense_words(self._gloss(synset), synset)

    def _vector(self, synset: int) -> Array:
        return _centre(self._vectors, self._words(synset))

    def _entry(self, lemma: str, pos: str, sense: Sense | None) -> Meaning | None:
        if sense is None:
            return None
        counts, forms = self._query.models.fit.counts, forms_of(sense.lemma, pos)
        examples = (
            example
            for example in self._gloss(sense.synset).examples
            if any(f" {form} " in f" {' '.join(words_of(example))} " for form in forms) and not is_offensive(example)
        )
        members = (member.lemma for member in load_lexicon().members(sense.synset))
        return Meaning(
            lemma=lemma,
            word_class=_CLASSES[pos],
            sense=sense.synset,
            definition=self._gloss(sense.synset).definition,
            example=min(examples, key=lambda text: self._tied.isdisjoint(words_of(text)) + len(text) / 200, default=""),
            synonyms=tuple(word for word in members if word != sense.lemma and not is_offensive(word))[:3],
            preposition=usual_preposition(counts, sense.lemma, pos) if self._shows_preposition else "",
            partners=typical_partners(counts, sense.lemma, pos),
        )


def _context_words(gap: Gap) -> tuple[set[str], tuple[str, ...]]:
    """The content words that the parse ties to the gap, and all those near it. A phrase's own words count as tied."""
    own = gap.sentence.tokens[gap.first : gap.stop] if free_phrase(gap) else ()
    near = [t for t in (*own, *gap.tokens_around(_REACH)) if t.pos and t.lemma not in word_set("function_words")]
    tied = (token for token in near if token.head == gap.head or token is gap.parent or token in own)
    return {token.lemma for token in tied}, tuple(token.lemma for token in near)


def _senses(lemma: str, pos: str) -> list[Sense]:
    """None for a word such as "in" or "are", whose WordNet senses are those of the inch and of the unit of area."""
    if lemma in word_set("function_words") or lemma in word_set("prepositions"):
        return []
    return [sense for sense in load_lexicon().senses(lemma, pos) if not sense.capitalised][:_MOST_SENSES]


def _prior(sense: Sense) -> float:
    return _PRIOR * math.log(sense.uses + 1 / sense.rank)


def _usual_class(lemma: str, pos: str) -> str:
    """`pos`, unless the word seldom has that part of speech."""
    uses = {each: sum(sense.uses + 0.1 for sense in _senses(lemma, each)) for each in PARTS_OF_SPEECH}
    return pos if uses.get(pos, 0) > _RARE_CLASS * sum(uses.values()) else max(uses, key=uses.__getitem__)


@lru_cache(5000)
def _sense_words(gloss: Gloss, synset: int) -> tuple[str, ...]:
    """The words of a sense's definition and examples, and its synonyms."""
    words = words_of(" ".join([gloss.definition, *gloss.examples]))
    return (
        *(word for word in words if word not in word_set("function_words")),
        *(member.lemma for member in load_lexicon().members(synset)),
    )


@lru_cache(5000)
def _centre(vectors: WordVectors, words: tuple[str, ...]) -> Array:
    return unit(vectors.of([*dict.fromkeys(words)]).sum(axis=0))
