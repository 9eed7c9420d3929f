"""Links whose text is also their label, as in `[install guide]` with `[install guide]: url` elsewhere."""

import re
from collections.abc import Iterable

from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_LONGEST_LABEL = 999  # CommonMark's limit
_LABEL = rf"(?:[^\[\]\\]|\\.){{1,{_LONGEST_LABEL}}}+"
_DEFINITION = re.compile(rf"^[ \t>]*+\[(?!\^)({_LABEL})\]:", re.MULTILINE)
_BRACKETED = re.compile(rf"(?<!\\)\[(?P<text>{_LABEL})\](?:\[\]|(?P<target>\[{_LABEL}\]|(?=\()))?")
_ADDED_LABEL = re.compile(rf"\]\[{_LABEL}\]\Z")
_SPACE = re.compile(r"\s*\n[ \t>]*|\s+")


def normalised(label: str) -> str:
    return _SPACE.sub(" ", label).strip().casefold()


def defined_labels(text: str) -> frozenset[str]:
    return frozenset(map(normalised, _DEFINITION.findall(text))) if "]:" in text else frozenset()


def keep_links(text: str, edit: Edit) -> Edit:
    """The edit, widened so that a link whose text it changes names its label: `[install manual][install guide]`."""
    near = _BRACKETED.finditer(text, max(0, edit.start - _LONGEST_LABEL), edit.end + 2 * _LONGEST_LABEL)
    links = [link for link in near if Span(*link.span()).overlaps(edit.span)]
    if all(link["target"] is not None for link in links):
        return edit
    start, end = min(edit.start, links[0].start()), max(edit.end, links[-1].end())
    edited = text[start : edit.start] + edit.text + text[edit.end : end]
    labels, mended = defined_labels(text), edited
    for old, new in reversed(list(zip(links, _BRACKETED.finditer(edited), strict=False))):
        is_own_label = old["target"] is None and new["target"] is None and normalised(old["text"]) in labels
        if is_own_label and normalised(new["text"]) != normalised(old["text"]):
            mended = f"{mended[: new.end('text')]}][{_SPACE.sub(' ', old['text'])}]{mended[new.end() :]}"
    return edit if mended == edited else Edit(edit.start, end, mended[edit.start - start :])


def join_edits_of_a_link(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """Edits that `keep_links` has widened to the end of the same link overlap. Here they become one."""
    joined: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.span)[::-1]:
        if joined and joined[-1].start < edit.end <= joined[-1].end and (label := _ADDED_LABEL.search(edit.text)):
            unchanged = text[joined[-1].start : edit.end].removesuffix("[]").removesuffix("]") + label[0]
            if edit.text.endswith(unchanged) and label[0] in joined[-1].text:
                later = joined.pop()
                edit = Edit(edit.start, later.end, edit.text.removesuffix(unchanged) + later.text).made_for(text)
        joined.append(edit)
    return joined[::-1]
