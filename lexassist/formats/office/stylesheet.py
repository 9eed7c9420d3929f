"""Named styles, reduced to the few traits that the editor shows or the analysis needs."""

import re
from collections.abc import Mapping

from lexassist.formats.limits import MAX_DEPTH
from lexassist.formats.office.atoms import Trait, Traits

# A trait that is missing is inherited; one that is False is switched off.
Settings = Mapping[Trait, bool]

_HEADING = re.compile(r"heading \d+|title|subtitle", re.IGNORECASE)
_NOT_PROSE = re.compile(
    r"\bcode\b|verbatim|preformatted|source ?(?:text|code)|teletype|bibliography(?!.*(?:head|title))|^toc \d",
    re.IGNORECASE,
)
_MONOSPACED = re.compile(r"courier|consolas|menlo|monaco|mono\b|console|\bcode\b", re.IGNORECASE)


def is_monospaced(font: str) -> bool:
    return bool(_MONOSPACED.search(font))


def traits_of(*layers: Settings) -> Traits:
    """The traits that are on, where each layer overrides those before it."""
    merged = {trait: is_on for layer in layers for trait, is_on in layer.items()}
    return frozenset(trait for trait, is_on in merged.items() if is_on)


class StyleSheet:
    def __init__(self) -> None:
        self._styles: dict[str, tuple[str | None, Settings]] = {}
        self._resolved: dict[str | None, Settings] = {}

    def add(self, key: str, name: str, parent: str | None, settings: Settings) -> None:
        named = {Trait.HEADING: _HEADING.fullmatch(name), Trait.NOUN: _NOT_PROSE.search(name)}
        self._styles[key] = (parent, {**{trait: True for trait, match in named.items() if match}, **settings})
        self._resolved.clear()

    def settings(self, key: str | None) -> Settings:
        """A style's settings, with those that it inherits."""
        if key not in self._resolved:
            merged: Settings = {}
            ancestor = key
            for _ in range(MAX_DEPTH):  # styles can be based on each other in a circle
                if ancestor is None or ancestor not in self._styles:
                    break
                ancestor, own = self._styles[ancestor]
                merged = {**own, **merged}
            self._resolved[key] = merged
        return self._resolved[key]
