"""A writer's glossary: words to avoid, preferred terms and sets of substitutes. `docs/glossary.md` has the format."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from lexassist.language.glossary.finder import TermFinder
from lexassist.language.words.dialect import to_us
from lexassist.text.spans import Span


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
        return self._finder.avoided_in(text) if self.to_avoid else iter(())

    @cached_property
    def _finder(self) -> TermFinder[Entry]:
        return TermFinder(self.to_avoid, self.terms)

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
