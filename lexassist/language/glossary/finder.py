"""Finding a glossary's terms in a text, in any form and either spelling.

Inflecting a large glossary takes seconds, so a term is inflected only when the text may hold its first two words.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain, count, pairwise

from lexassist.language.words.dialect import Dialect, in_dialect, respellings
from lexassist.language.words.inflection import forms_of, possible_lemmas
from lexassist.text.spans import Span

_PIECE = re.compile(r"\w+|\S")
_OPENING = re.compile(r"(\w+|\S)(?: (\w+)(?= |$))?")  # a first piece, and a second if it is a whole word
_SPELLINGS = (None, *Dialect)


class TermFinder[T]:
    """Terms are in lower case. Where avoided terms share a form, it goes to the last of them."""

    def __init__(self, avoided: Mapping[str, T], approved: Collection[str]) -> None:
        self._avoided = avoided
        self._positions = dict(zip(chain(approved, avoided), count()))
        self._phrases: dict[str, dict[str, list[str]]] = {}  # by first piece, then by second word or ""
        self._second_words: set[str] = set()
        for term in self._positions:
            if not term.isalpha() and (opening := _OPENING.match(term)):
                first, second = opening.groups("")
                self._phrases.setdefault(first, {}).setdefault(second, []).append(term)
                self._second_words.add(second)
        self._lemmas = lru_cache(20_000)(self._lemmas_in_terms)
        self._forms = lru_cache(20_000)(self._forms_by_length)

    def avoided_in(self, text: str) -> Iterator[tuple[Span, T]]:
        pieces = list(_PIECE.finditer(text))
        words, resume = [piece[0].lower() for piece in pieces], 0
        for first, pair in enumerate(pairwise([*words, "."])):
            for length, forms in self._forms(self._terms_opening(*pair)).items() if first >= resume else ():
                if (form := tuple(words[first : first + length])) in forms:
                    resume = first + length
                    if (found := forms[form]) is not None:
                        yield Span(pieces[first].start(), pieces[resume - 1].end()), found
                    break

    def _terms_opening(self, word: str, following: str) -> frozenset[str]:
        """A superset of the terms that have a form which starts with these pieces, or is the first alone."""
        terms = [lemma for lemma in self._lemmas(word) if lemma in self._positions]
        for by_second in filter(None, map(self._phrases.get, self._lemmas(word))):
            is_joined = following in "-'"  # the first word may go on, as in "co-opted"
            seconds = by_second if is_joined else ("", *self._lemmas(following))
            terms += (term for second in seconds for term in by_second.get(second, ()))
        return frozenset(terms)

    def _lemmas_in_terms(self, word: str) -> tuple[str, ...]:
        """The possible lemmas of a word, in any spelling, that are a term or one of a term's first two words."""
        lemmas = set().union(*map(possible_lemmas, {in_dialect(word, dialect) for dialect in _SPELLINGS}))
        lemmas.update(*filter(None, map(_other_spellings().get, [*lemmas])))
        known = (self._positions.keys(), self._phrases.keys(), self._second_words)
        return tuple({lemma for words in known for lemma in words & lemmas if lemma})

    def _forms_by_length(self, terms: frozenset[str]) -> dict[int, dict[tuple[str, ...], T | None]]:
        """The forms as pieces, longest first. Those of approved terms map to None."""
        avoided = {t: self._avoided[t] for t in sorted(terms, key=self._positions.__getitem__) if t in self._avoided}
        found: dict[str, T | None] = {}
        for term, value in avoided.items():
            inflected = {form for pos in "nva" for form in forms_of(term, pos)}
            found |= {in_dialect(form, dialect): value for form in inflected for dialect in _SPELLINGS}
        found |= {form: None for term in terms - avoided.keys() for pos in "nv" for form in forms_of(term, pos)}
        forms: dict[int, dict[tuple[str, ...], T | None]] = {}
        for form, meant in (found | avoided).items():
            pieces = tuple(_PIECE.findall(form))
            forms.setdefault(len(pieces), {})[pieces] = meant
        return {length: forms[length] for length in sorted(forms, reverse=True)}


@cache
def _other_spellings() -> dict[str, list[str]]:
    """From a word to those that either dialect respells as it."""
    others = defaultdict(list)
    for table in map(respellings, Dialect):
        for word, respelled in table.items():
            others[respelled].append(word)
    return dict(others)
