"""Links whose text is also their label, as in `[install guide]` with `[install guide]: url` elsewhere."""

import re
from dataclasses import replace

from lexassist.text.edits import Edit, apply_edits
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


def follow_renamed_labels(text: str, edits: list[Edit]) -> list[Edit]:
    """Edits in order. Where `keep_links` named a label that another of them renames, the link takes the new name."""
    if len(edits) < 2 or not any("][" in edit.text for edit in edits):
        return edits
    old, new = (_DEFINITION.findall(each) for each in (text, apply_edits(text, edits)))
    kept = {*map(normalised, new)}
    renamed = {normalised(a): b for a, b in zip(old, new, strict=False) if normalised(a) not in kept}
    if not renamed or len(old) != len(new):
        return edits

    def followed(edit: Edit) -> Edit:
        added = _ADDED_LABEL.search(edit.text)
        if not added or added[0] in edit.span.of(text) or not (label := renamed.get(normalised(added[0][2:-1]))):
            return edit
        words = edit.text[: added.start()]
        shown = (text[max(0, edit.start - _LONGEST_LABEL) : edit.start] + words).rpartition("[")[2]
        own_end = "][]" if text.endswith("][]", 0, edit.end) else "]"
        return replace(edit, text=words + (own_end if normalised(shown) == normalised(label) else f"][{label}]"))

    return [*map(followed, edits)]


def join_in_link(text: str, first: Edit, second: Edit) -> Edit | None:
    """The one edit for two that `keep_links` has widened to the end of the same link."""
    label = _ADDED_LABEL.search(first.text)
    if not label or label[0] not in second.text or first.end > second.end:
        return None
    unchanged = text[second.start : first.end].removesuffix("[]").removesuffix("]") + label[0]
    is_apart = first.text.endswith(unchanged)
    return Edit(first.start, second.end, first.text.removesuffix(unchanged) + second.text) if is_apart else None
