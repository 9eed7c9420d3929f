"""The traits of a run of WordprocessingML, from its own properties and its styles."""

from collections.abc import Iterable

from lexassist.formats.office.atoms import Trait, Traits
from lexassist.formats.office.stylesheet import Settings, StyleSheet, is_monospaced, traits_of
from lexassist.formats.office.tree import Node

OFF = ("0", "false", "off")
# Set in both a paragraph's style and a run's, these cancel out (ECMA-376 part 1, 17.7.3).
_TOGGLES = {Trait.BOLD: "w:b", Trait.ITALIC: "w:i", Trait.HIDDEN: "w:vanish"}
_BODY_LEVEL = "9"


class WordStyles:
    def __init__(self, roots: Iterable[Node]) -> None:
        self._sheet = StyleSheet()
        self._known: dict[tuple[Traits, bytes, bool], Traits | None] = {}
        self._last_paragraph: tuple[Node | None, Traits] = (None, frozenset())
        for style in (style for root in roots for style in root.find("w:style")):
            settings = {**_paragraph_settings(style.child("w:pPr")), **_run_settings(style.child("w:rPr"))}
            if style.attribute("default") not in (None, *OFF):  # a template's habit, which says nothing of this text
                settings.pop(Trait.UNCHECKED, None)
            name = _value(style, "w:name") or ""
            self._sheet.add(style.attribute("styleId") or "", name, _value(style, "w:basedOn"), settings)

    def style_starts_page(self, paragraph: Node | None) -> bool:
        return self._sheet.settings(_value(paragraph, "w:pStyle")).get(Trait.NEW_PAGE, False)

    def run_traits(self, paragraph: Node | None, run: Node | None, raw: bytes, is_link: bool) -> Traits | None:
        """From the properties of a paragraph and of a run, which are `raw` in the file. None if the run is hidden."""
        if paragraph is not self._last_paragraph[0]:
            style = self._sheet.settings(_value(paragraph, "w:pStyle"))
            self._last_paragraph = (paragraph, traits_of(style, _paragraph_settings(paragraph)))
        key = (self._last_paragraph[1], raw, is_link)
        if key not in self._known:
            style = self._sheet.settings(_value(run, "w:rStyle"))
            toggled = {trait: style.get(trait, False) != (trait in key[0]) for trait in _TOGGLES}
            traits = traits_of(dict.fromkeys(key[0], True), style, toggled, _run_settings(run), {Trait.LINK: is_link})
            self._known[key] = None if _value(run, "w:vanish") not in (None, *OFF) else traits
        return self._known[key]


def _value(properties: Node | None, name: str, attribute: str = "val") -> str | None:
    """A property's value: empty if it has none, and None if the property is not there."""
    node = properties.child(name) if properties else None
    return node.attribute(attribute) or "" if node else None


def _paragraph_settings(properties: Node | None) -> Settings:
    settings = {}
    if (level := _value(properties, "w:outlineLvl")) is not None:
        settings[Trait.HEADING] = level != _BODY_LEVEL
    if (value := _value(properties, "w:pageBreakBefore")) is not None:
        settings[Trait.NEW_PAGE] = value not in OFF
    return settings


def _run_settings(properties: Node | None) -> Settings:
    settings = {}
    for trait, name in (*_TOGGLES.items(), (Trait.UNCHECKED, "w:noProof")):
        if (value := _value(properties, name)) is not None:
            settings[trait] = value not in OFF
    position, rise = _value(properties, "w:vertAlign"), _value(properties, "w:position")
    if position or rise:
        settings[Trait.RAISED] = position == "superscript" or (rise or "0")[0] in "123456789"
        settings[Trait.LOWERED] = position == "subscript"
    if font := _value(properties, "w:rFonts", "ascii"):
        settings[Trait.MONOSPACED] = is_monospaced(font)
    return settings
