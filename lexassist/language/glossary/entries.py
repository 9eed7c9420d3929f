"""A writer's glossary: words to avoid, preferred terms and sets of substitutes. `docs/glossary.md` has the format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lexassist.language.glossary.csv_format import Row, read_rows
from lexassist.language.glossary.saving import write_rows
from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import forms_of
from lexassist.text.spans import Span

_PIECE = re.compile(r"\w+|\S")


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
        return list(self._substitutes.get(normal_term(lemma), ()))

    def spelling(self, lemma: str) -> str:
        """A term with the capitals that the glossary gives it."""
        return self.terms.get(lemma, lemma)

    def avoided_in(self, text: str) -> Iterator[tuple[Span, Entry]]:
        """Each form of a word to avoid. The longest term wins, so none is found inside an approved one."""
        pieces = list(_PIECE.finditer(text)) if self.to_avoid else []
        words, resume = [piece[0].lower() for piece in pieces], 0
        for first, word in enumerate(words):
            for form, entry in self._forms.get(word, ()) if first >= resume else ():
                if tuple(words[first : first + len(form)]) == form:
                    resume = first + len(form)
                    if entry:
                        yield Span(pieces[first].start(), pieces[resume - 1].end()), entry
                    break

    @cached_property
    def _forms(self) -> dict[str, list[tuple[tuple[str, ...], Entry | None]]]:
        """Every inflection and spelling of every term, by first word, longest first. Approved ones have no entry."""
        entries: dict[str, Entry | None] = {}
        for term, entry in self.to_avoid.items():
            forms = forms_of(term, "n") | forms_of(term, "v") | forms_of(term, "a")
            entries |= {in_dialect(form, dialect): entry for form in forms for dialect in (None, *Dialect)}
        for term in self.terms.keys() - self.to_avoid.keys():
            entries |= dict.fromkeys(forms_of(term, "n") | forms_of(term, "v"))
        entries |= self.to_avoid
        index: dict[str, list[tuple[tuple[str, ...], Entry | None]]] = {}
        for form in sorted(entries, key=len, reverse=True):
            if pieces := tuple(_PIECE.findall(form)):
                index.setdefault(pieces[0], []).append((pieces, entries[form]))
        return index

    @cached_property
    def to_avoid(self) -> dict[str, Entry]:
        return {normal_term(entry.word): entry for entry in reversed(self.entries) if entry.avoid}

    @cached_property
    def terms(self) -> dict[str, str]:
        """The terms that the glossary approves of, from lower case to their spelling there."""
        approved = (term for e in self.entries for term in (e.substitutes if e.avoid else (e.word, *e.substitutes)))
        return {normal_term(term): term for term in approved}

    @cached_property
    def _substitutes(self) -> dict[str, dict[str, None]]:
        table: dict[str, dict[str, None]] = {}
        for entry in sorted(self.entries, key=lambda entry: not entry.avoid):
            members = [normal_term(term) for term in (entry.word, *entry.substitutes)]
            for member in members[:1] if entry.avoid else members:
                offered = (other for other in members if other != member and other not in self.to_avoid)
                table.setdefault(member, {}).update(dict.fromkeys(offered))
        return table


def normal_term(term: str) -> str:
    return " ".join(term.lower().replace("’", "'").split())


def read_glossary(path: Path) -> Glossary:
    """Raises `InputError`, naming the line, for a file that cannot be understood."""
    return Glossary(tuple(Entry(*row) for row in read_rows(path)))


def write_glossary(path: Path, glossary: Glossary, origins: Sequence[int | None] = ()) -> None:
    """Change only what differs. `origins` has, for each entry, the index of the file's entry that it was made from."""
    write_rows(path, _rows(glossary.entries), origins)


def _rows(entries: Iterable[Entry]) -> list[Row]:
    return [Row(entry.word, entry.substitutes, entry.avoid, entry.note) for entry in entries]
