"""What a document's definitions tell about its own commands and environments."""

from typing import NamedTuple


class Macros(NamedTuple):
    maths_starts: frozenset[str] = frozenset()  # short commands for the start and the end of displayed maths
    maths_ends: frozenset[str] = frozenset()
    wrappers: frozenset[str] = frozenset()  # commands whose one argument is prose that goes on with the sentence
    headings: frozenset[str] = frozenset()  # those that set it apart, as a heading or a note
    keyed: frozenset[str] = frozenset()  # commands whose one argument is a key, code or maths, or is not printed
    listings: frozenset[str] = frozenset()  # environments that hold no prose
