"""A writer's glossary: words to avoid, preferred terms and sets of substitutes. `docs/glossary.md` has the format."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter

from lexassist.language.words.dialect import Dialect, in_dialect, respellings, to_us
from lexassist.language.words.inflection import forms_of, possible_lemmas
from lexassist.text.spans import Span

_PIECE = re.compile(r"\w+|\S")
_SPELLINGS = (None, *Dialect)


@dataclass(frozen=True, slots=True)
class Entry:
    """`word` is marked if it is to be avoided; `substitutes` are offered for it, the preferred one first.

    If it is not to be avoided, it and its substitutes are a set whose members are offered for each other.
    """

    word: str
    substitutes: tuple[str, ...] = ()
    avoid: bool = True
    note: str = ""

    @property
    def preferred(self) -> str | None:
        return self.substitutes[0] if self.avoid and self.substitutes else None


# The forms of terms by their length in pieces, longest first. Those of approved terms have no entry.
_Forms = dict[int, dict[tuple[str, ...], Entry | None]]


@dataclass(frozen=True)
class Glossary:
    """Look-ups ignore case and return lower case. The entries keep the writer's capitals."""

    entries: tuple[Entry, ...] = ()

    def avoided(self, lemma: str) -> Entry | None:
        return self.to_avoid.get(normal_term(lemma))

    def substitutes(self, lemma: str) -> list[str]:
        term = normal_term(lemma)
        offered = (other for entry in self._offering.get(term, ()) for other in (entry.word, *entry.substitutes))
        return [one for one in dict.fromkeys(map(normal_term, offered)) if one != term and one not in self.to_avoid]

    def spelling(self, lemma: str) -> str:
        """A term with the capitals that the glossary gives it."""
        return self.terms.get(lemma, lemma)

    def avoided_in(self, text: str) -> Iterator[tuple[Span, Entry]]:
        """Each form of a word to avoid. The longest term wins, so none is found inside an approved one."""
        pieces = list(_PIECE.finditer(text)) if self.to_avoid else []
        words, resume = [piece[0].lower() for piece in pieces], 0
        for first, word in enumerate(words):
            for length, forms in self._forms(word).items() if first >= resume else ():
                if (form := tuple(words[first : first + length])) in forms:
                    resume = first + length
                    if entry := forms[form]:
                        yield Span(pieces[first].start(), pieces[resume - 1].end()), entry
                    break

    @cached_property
    def _forms(self) -> Callable[[str], _Forms]:
        return lru_cache(20_000)(self._forms_starting_with)

    def _forms_starting_with(self, word: str) -> _Forms:
        """Only the terms that a text may contain are inflected, because inflecting a large glossary takes seconds."""
        lemmas = {lemma for dialect in _SPELLINGS for lemma in possible_lemmas(in_dialect(word, dialect))}
        terms = [term for _, term in sorted(item for lemma in lemmas for item in self._by_first_word.get(lemma, ()))]
        avoided = {term: self.to_avoid[term] for term in terms if term in self.to_avoid}
        entries: dict[str, Entry | None] = {}
        for term, entry in avoided.items():
            inflected = (form for pos in "nva" for form in forms_of(term, pos))
            entries |= {in_dialect(form, dialect): entry for form in inflected for dialect in _SPELLINGS}
        entries |= {form: None for term in terms if term not in avoided for pos in "nv" for form in forms_of(term, pos)}
        forms: _Forms = {}
        for form, found in (entries | avoided).items():
            if (pieces := tuple(_PIECE.findall(form)))[0] == word:
                forms.setdefault(len(pieces), {})[pieces] = found
        return {length: forms[length] for length in sorted(forms, reverse=True)}

    @cached_property
    def _by_first_word(self) -> dict[str, list[tuple[int, str]]]:
        """Each term and its position, under its first word in each spelling."""
        index = defaultdict(list)
        for position, term in enumerate(filter(None, self.to_avoid | self.terms)):
            index[term if term.isalpha() else _PIECE.findall(term)[0]].append((position, term))
        for table in map(respellings, Dialect):
            for word in table.keys() & index.keys():
                index[table[word]] += index[word]
        return dict(index)

    @cached_property
    def digest(self) -> str:
        """What stored results know this glossary by."""
        rows = [(entry.word, entry.substitutes, entry.avoid, entry.note) for entry in self.entries]
        return hashlib.sha256(ascii(rows).encode()).hexdigest()

    @cached_property
    def avoided_lemmas(self) -> frozenset[str]:
        """The words to avoid, in American spelling."""
        return frozenset(map(to_us, self.to_avoid))

    @cached_property
    def to_avoid(self) -> dict[str, Entry]:
        return {normal_term(entry.word): entry for entry in reversed(self.entries) if entry.avoid}

    @cached_property
    def terms(self) -> dict[str, str]:
        """The terms that the glossary approves of, from lower case to their spelling there."""
        approved = (term for e in self.entries for term in (e.substitutes if e.avoid else (e.word, *e.substitutes)))
        return {normal_term(term): term for term in approved}

    @cached_property
    def _offering(self) -> dict[str, list[Entry]]:
        """For each term, the entries that offer substitutes for it, those that avoid it first."""
        index = defaultdict(list)
        for entry in sorted(self.entries, key=attrgetter("avoid"), reverse=True):
            for term in (entry.word,) if entry.avoid else (entry.word, *entry.substitutes):
                index[normal_term(term)].append(entry)
        return dict(index)


def normal_term(term: str) -> str:
    return " ".join(term.lower().replace("’", "'").split())


NO_GLOSSARY = Glossary()
