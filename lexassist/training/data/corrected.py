"""Texts with their corrections: the project's model-written drafts, and the openly licensed sets."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from lexassist.language.encoder.reader import word_spans
from lexassist.text.paragraphs import read_block
from lexassist.text.prose import Block
from lexassist.text.spans import Span
from lexassist.training.data.corpus import read_rows, shared_tagger
from lexassist.training.data.own_data import training_data

_BRACKET = re.compile(r"\[([^][|>]*)[|>]([^][]*)\]")
_EDITORS_ERRORS = {"grammar", "spelling", "word choice"}
_TYPOGRAPHY = str.maketrans("‘’“”\xa0", "''\"\" ")


class LabelledEdit(NamedTuple):
    """`fix` replaces the span, which is empty where a word is missing. It is None if the source gives none.

    One that is not `certain` is a matter of an editor's taste: its words count as neither right nor wrong.
    """

    span: Span
    fix: str | None
    certain: bool = True


@dataclass(frozen=True)
class Corrected:
    """A text whose paragraphs are split by blank lines, with its corrections in order."""

    text: str
    corrections: tuple[LabelledEdit, ...] = ()

    def part(self, span: Span) -> Corrected:
        inside = (c._replace(span=c.span.shifted(-span.start)) for c in self.corrections if span.contains(c.span))
        return Corrected(span.of(self.text), tuple(inside))


def is_held_out(name: str, one_in: int = 5) -> bool:
    """Whether a text is kept from the detector, to fit the model that weighs the detector's evidence."""
    return zlib.crc32(name.encode()) % one_in == 0


def parse(source: str) -> Corrected:
    """A text in which `[as written|corrected]` marks each error, `[|word]` a missing word, `[word|]` an extra one."""
    text, corrections = "", []
    parts = _BRACKET.split(source.translate(_TYPOGRAPHY))
    for plain, wrong, right in zip(parts[::3], [*parts[1::3], ""], [*parts[2::3], ""], strict=True):
        text += plain.lstrip(" ") if text[-1:] in ("", " ", "\n") else plain
        if not wrong and not right:
            continue
        corrections += _word_by_word(wrong, right.partition("|")[0], len(text))
        text += wrong
    return Corrected(text, tuple(corrections))


def bracketed(corrected: Corrected) -> list[str | tuple[str, str]]:
    """The text in parts: what is right as a string, and each error as what was written and its fix."""
    parts: list[str | tuple[str, str]] = []
    position = 0
    for span, fix, _ in corrected.corrections:
        parts += [corrected.text[position : span.start], (span.of(corrected.text), fix or "")]
        position = span.end
    return [*parts, corrected.text[position:]]


def read_drafts(held_out: bool) -> list[Corrected]:
    files = sorted(training_data("drafts").glob("*.txt"))
    drafts = (draft for file in files for draft in re.split(r"(?m)^# .*\|.*\n", file.read_text(encoding="utf-8"))[1:])
    return [parse(re.sub(r"\n+", "\n\n", d.strip())) for d in drafts if is_held_out(d[:80]) == held_out]


def read_wrong_words(held_out: bool) -> list[Corrected]:
    """The model-written sentences that each have one wrong content word."""
    lines = training_data("wrong_words.txt").read_text(encoding="utf-8").splitlines()
    return [parse(line) for line in lines if not line.startswith("#") and is_held_out(line) == held_out]


def read_realec(data: Path, held_out: bool) -> list[Corrected]:
    """Learners' sentences. The set marks wrong words, and the word after a missing one, but has no fixes."""
    rows = read_rows(data / "labelled" / "realec_train.jsonl.gz")
    return [
        Corrected(row["text"], tuple(LabelledEdit(Span(edit["start"], edit["end"]), None) for edit in row["edits"]))
        for row in rows
        if is_held_out(row["text"]) == held_out
    ]


def read_tetra(data: Path, held_out: bool) -> list[Corrected]:
    """Papers, each with what any of its editors changed. Only small changes that mend an error are certain."""
    papers: dict[str, list[LabelledEdit]] = {}
    for row in read_rows(data / "labelled" / "tetra_train.jsonl.gz"):
        text = row["text"].translate(_TYPOGRAPHY)
        for edit in row["edits"]:
            found = _word_by_word(text[edit["start"] : edit["end"]], edit["fixes"][0].strip(), edit["start"])
            certain = len(found) == 1 and not _EDITORS_ERRORS.isdisjoint(edit["why"].split(";"))
            papers.setdefault(text, []).extend(one._replace(certain=certain) for one in found)
    return [
        Corrected(text, tuple(sorted(set(corrections))))
        for text, corrections in papers.items()
        if is_held_out(text[:80], 3) == held_out
    ]


def sentences_of(texts: Sequence[Corrected]) -> Iterator[Corrected]:
    """The sentences as the engine cuts them."""
    placed = [
        (text, match.start(), paragraph)
        for text in texts
        for match in re.finditer(r"[^\n]+", text.text)
        for paragraph in read_block(Block(match[0]))
    ]
    tagged = shared_tagger().tag(paragraph.text for _, _, paragraph in placed)
    for (text, offset, paragraph), sentences in zip(placed, tagged, strict=True):
        for sentence in sentences:
            yield text.part(paragraph.to_source(Span(0, len(sentence.text)).shifted(sentence.start)).shifted(offset))


def _word_by_word(wrong: str, right: str, offset: int) -> list[LabelledEdit]:
    """The smallest changes that turn one phrase into the other. Punctuation and capitals are not compared."""
    old, new = ([span for span in word_spans(text) if text[span.start].isalnum()] for text in (wrong, right))
    matcher = SequenceMatcher(None, _lowered(wrong, old), _lowered(right, new), autojunk=False)
    starts = [*(span.start for span in old), len(wrong)]
    return [
        LabelledEdit(
            Span(starts[i], old[j - 1].end if j > i else starts[i]).shifted(offset),
            right[new[k].start : new[m - 1].end] if m > k else "",
        )
        for operation, i, j, k, m in matcher.get_opcodes()
        if operation != "equal"
    ]


def _lowered(text: str, spans: Iterable[Span]) -> list[str]:
    return [span.of(text).lower() for span in spans]
