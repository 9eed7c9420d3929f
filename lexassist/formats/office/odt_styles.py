"""The styles of OpenDocument text: their traits, and versions of them without a page break."""

import re
from itertools import count
from xml.sax.saxutils import quoteattr

from lexassist.formats.office.atoms import Trait
from lexassist.formats.office.stylesheet import Settings, StyleSheet, is_monospaced
from lexassist.formats.office.tree import BytePatch, Node, adding

_NAMESPACES = (
    b' xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"'
    b' xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'
)
_VALUE = rb"""\s*=\s*(?:"[^"]*"|'[^']*')"""
_BREAKS = {Trait.NEW_PAGE: "break-before", Trait.ENDS_PAGE: "break-after"}
_STYLE_NAME = re.compile(rb"(\s\w+:style-name)" + _VALUE)


def read_styles(*groups: Node | None) -> StyleSheet:
    sheet = StyleSheet()
    for style in (style for group in groups if group for style in group.find("style:style")):
        family, name, parent = (style.attribute(key) or "" for key in ("family", "name", "parent-style-name"))
        sheet.add(
            f"{family} {name}", name.replace("_20_", " ").replace("_", " "), f"{family} {parent}", _settings(style)
        )
    return sheet


def _settings(style: Node) -> Settings:
    settings = {}
    if properties := style.child("style:text-properties"):
        if weight := properties.attribute("font-weight"):
            settings[Trait.BOLD] = weight in ("bold", "600", "700", "800", "900")
        if slant := properties.attribute("font-style"):
            settings[Trait.ITALIC] = slant != "normal"
        if position := properties.attribute("text-position"):
            settings[Trait.LOWERED] = position.startswith(("sub", "-"))
            settings[Trait.RAISED] = not position.startswith(("sub", "-", "0"))
        if font := properties.attribute("font-name"):
            settings[Trait.MONOSPACED] = is_monospaced(font)
        if display := properties.attribute("display"):
            settings[Trait.HIDDEN] = display == "none"
        # "No language" turns proofing off. Converters set it on whole documents, so it counts only on a span.
        if (language := properties.attribute("language")) and style.attribute("family") == "text":
            settings[Trait.UNCHECKED] = language == "zxx"
    if properties := style.child("style:paragraph-properties"):
        settings |= {trait: value != "auto" for trait, name in _BREAKS.items() if (value := properties.attribute(name))}
    if style.attribute("master-page-name"):
        settings[Trait.NEW_PAGE] = True
    return settings


class BreaklessStyles:
    """A page break is part of a paragraph's style. So when one is split, the pieces need styles without it."""

    def __init__(self, sheet: StyleSheet, root: Node) -> None:
        self._sheet, self._root = sheet, root
        self._names: dict[tuple[str, tuple[Trait, ...]], str] = {}
        self._written: list[bytes] = []

    def restyled(self, tag: bytes, paragraph: Node, *, is_first: bool, is_last: bool) -> bytes:
        name = paragraph.attribute("style-name") or ""
        settings = self._sheet.settings(f"paragraph {name}")
        keeps = {Trait.NEW_PAGE: is_first, Trait.ENDS_PAGE: is_last}
        dropped = tuple(trait for trait, is_kept in keeps.items() if settings.get(trait) and not is_kept)
        if not dropped:
            return tag
        if (name, dropped) not in self._names:
            names = (f"Split{number}" for number in count(1))
            new = next(new for new in names if new not in self._names.values() and new.encode() not in self._root.data)
            self._names[name, dropped] = new
            self._written.append(self._derived(name, new, dropped))
        return _STYLE_NAME.sub(rb'\1="%s"' % self._names[name, dropped].encode(), tag)

    def patches(self, root: Node) -> list[BytePatch]:
        """Adds the new styles to the part as it is written."""
        xml, styles, body = b"".join(self._written), root.child("office:automatic-styles"), root.child("office:body")
        if not xml or body is None:
            return []
        if styles:
            return [adding(styles, xml, styles.elements[-1] if styles.elements else None)]
        name = body.prefix + b"automatic-styles"
        return [BytePatch(body.start, body.start, b"<%s>%s</%s>" % (name, xml, name))]

    def _derived(self, name: str, new: str, dropped: tuple[Trait, ...]) -> bytes:
        """An automatic style cannot be a parent, so it is copied."""
        styles = self._root.child("office:automatic-styles")
        found = (style for style in (styles.elements if styles else ()) if style.attribute("family") == "paragraph")
        automatic = next((style for style in found if style.attribute("name") == name), None)
        parent = (automatic.attribute("parent-style-name") if automatic else name) or ""
        inherited = self._sheet.settings(f"paragraph {parent}")
        overrides = "".join(f' fo:{_BREAKS[trait]}="auto"' for trait in dropped if inherited.get(trait)).encode()
        starts_page = Trait.NEW_PAGE in dropped
        unwanted = [_BREAKS[trait] for trait in dropped] + ["master-page-name", "page-number"] * starts_page
        own = automatic.child("style:paragraph-properties") if automatic else None
        head = _attributes(automatic, ["name", "display-name", *unwanted]) or (
            f' style:family="paragraph" style:parent-style-name={quoteattr(parent)}'.encode()
        )
        head += b' style:master-page-name=""' * (starts_page and bool(inherited.get(Trait.NEW_PAGE)))
        inner = b"".join(child.raw for child in own.elements) if own else b""
        rest = b"".join(child.raw for child in automatic.elements if child is not own) if automatic else b""
        return (
            b'<style:style%s style:name="%s"%s>' % (_NAMESPACES, new.encode(), head)
            + b"<style:paragraph-properties%s%s>%s" % (_attributes(own, unwanted), overrides, inner)
            + b"</style:paragraph-properties>%s</style:style>" % rest
        )


def _attributes(node: Node | None, unwanted: list[str]) -> bytes:
    if node is None:
        return b""
    opening, closing = node.tags
    names = "|".join([*unwanted, "(?<=xmlns:)(?:style|fo)"]).encode()
    return re.sub(rb"\s\w+:(?:%s)%s" % (names, _VALUE), b"", opening[len(closing) - 2 : -1])
