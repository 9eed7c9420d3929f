"""A document's paragraphs, their tagged sentences and its word counts, updated incrementally after an edit."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from lexassist.errors import InputError
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.phrases import gap_at
from lexassist.language.parsing.tagger import Tagger
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.words.spelling import is_known
from lexassist.language.words.word_counts import WordCounts, words_of
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.paragraphs import Paragraph, read_block
from lexassist.text.prose import Block, Prose
from lexassist.text.spans import Span

MOST_WORDS_IN_A_GAP = 12
_MOST_DELETED = 200


class Passage(NamedTuple):
    """A paragraph, and the offset of its block in the document."""

    offset: int
    paragraph: Paragraph

    @property
    def text(self) -> str:
        return self.paragraph.text

    def place(self, span: Span, sentence: Sentence | None = None) -> Span:
        """Where a span of the paragraph, or of one of its sentences, lies in the document."""
        return self.paragraph.to_source(span.shifted(sentence.start) if sentence else span).shifted(self.offset)


@dataclass(frozen=True)
class Site:
    """A gap in a document."""

    passage: Passage
    gap: Gap

    @property
    def span(self) -> Span:
        """The gap's span in the document."""
        return self.place(self.gap.span)

    def place(self, span: Span) -> Span:
        """Where a span of the gap's sentence lies in the document."""
        return self.passage.place(span, self.gap.sentence)


class Manuscript:
    """Paragraphs are tagged on demand, and the results are cached by their text."""

    def __init__(self, tagger: Tagger) -> None:
        self.text = ""
        self.passages: list[Passage] = []
        self.words = WordCounts()
        self._tagger = tagger
        self._blocks: Counter[Block] = Counter()
        self._paragraphs: dict[Block, list[Paragraph]] = {}
        self._tagged: dict[str, tuple[Sentence, ...]] = {}
        self._gaps: dict[str, list[list[Gap]]] = {}

    def update(self, prose: Prose) -> dict[str, int]:
        """Switch to a new version of the document. Returns the change in the count of each form."""
        blocks = Counter(block for _, block in prose.blocks)
        change: Counter[str] = Counter()
        for block in {block for block, _ in blocks.items() ^ self._blocks.items()}:
            if block not in self._paragraphs:
                self._paragraphs[block] = read_block(block, is_known)
            times = blocks[block] - self._blocks[block]
            words = [word for paragraph in self._paragraphs[block] for word in words_of(paragraph.text)]
            (change.update if times > 0 else change.subtract)(words * abs(times))
            if block not in blocks:
                del self._paragraphs[block]
        self.words.change(change)
        self.text, self._blocks = prose.text, blocks
        self.passages = [Passage(start, one) for start, block in prose.blocks for one in self._paragraphs[block]]
        if (kept := pruned(self._tagged, self.passages)) is not self._tagged:
            self._tagged, self._gaps = kept, {text: gaps for text, gaps in self._gaps.items() if text in kept}
        return {form: difference for form, difference in change.items() if difference}

    def tag(self, passages: Iterable[Passage]) -> None:
        """Tag several passages at once, which is faster than one by one."""
        texts = list(dict.fromkeys(passage.text for passage in passages if passage.text not in self._tagged))
        if texts:
            self._tagged.update(zip(texts, self._tagger.tag(texts), strict=True))

    def sentences(self, passage: Passage) -> tuple[Sentence, ...]:
        self.tag([passage])
        return self._tagged[passage.text]

    def gaps(self, passage: Passage) -> list[list[Gap]]:
        """The content words of each sentence that has any."""
        if passage.text not in self._gaps:
            self._gaps[passage.text] = [*filter(None, map(content_gaps, self.sentences(passage)))]
        return self._gaps[passage.text]

    def index_at(self, position: int) -> int:
        """The index of the first passage that ends after a position, or the number of passages if none does."""
        return bisect_right(self.passages, position, key=lambda passage: passage.offset + passage.paragraph.ends[-1])

    def site(self, span: Span, *, exact: bool = False) -> Site:
        """The gap at a span, widened to the whole phrasal verb or fixed phrase unless `exact`.

        An empty span is a caret, and selects the word that it touches.
        """
        if not 0 <= span.start <= span.end <= len(self.text):
            raise InputError(
                f"The span {span.start}-{span.end} lies outside the text, which has {len(self.text)} characters."
            )
        caret = span.start == span.end
        passages = self.passages[self.index_at(span.start - caret) : self.index_at(span.end) + 1]
        sites, words = [], 0
        for passage in passages:
            inside = passage.paragraph.from_source(span.shifted(-passage.offset))
            if (words := words + len(inside.of(passage.text).split())) > MOST_WORDS_IN_A_GAP:
                raise InputError(f"Choose a word, or a phrase of at most {MOST_WORDS_IN_A_GAP} words.")
            if inside.start < inside.end or (caret and _touches(passage, inside.start, span.start)):
                find = _tokens_at if exact else gap_at
                gaps = (find(sentence, inside.shifted(-sentence.start)) for sentence in self.sentences(passage))
                sites += [Site(passage, gap) for gap in gaps if gap]
        if not sites:
            raise InputError(f"There is no word of prose at {span.start}-{span.end}.")
        if len(sites) > 1 and not caret:
            raise InputError("Choose words from one sentence.")
        return sites[-1]

    def edit_at(self, site: Site, parts: Sequence[Edit]) -> Edit:
        """Edits of a sentence, in order, as one edit of the document. What they do not change keeps its source."""
        start, end = site.place(parts[0].span).start, site.place(parts[-1].span).end
        changes = [part for part in parts if part.text != part.span.of(site.gap.sentence.text)]
        moved = [Edit(*site.place(part.span).shifted(-start), part.text) for part in changes]
        return Edit(start, end, apply_edits(self.text[start:end], moved)).made_for(self.text)

    def occurrences(self, forms: Iterable[str]) -> Iterator[tuple[Passage, Span]]:
        """Each use of these lower-case forms, with its span in its passage."""
        used = [form for form in forms if all(self.words.forms[word] for word in words_of(form))]
        if not used:
            return
        pattern = re.compile(rf"(?<![^\W\d_])(?:{'|'.join(map(re.escape, used))})(?![^\W\d_])", re.IGNORECASE)
        for passage in self.passages:
            if any(form in passage.paragraph.folded for form in used):
                yield from ((passage, Span(*match.span())) for match in pattern.finditer(passage.text))

    def places(self, forms: Iterable[str], besides: Span, limit: int = 20) -> tuple[Span, ...]:
        """The document spans of the first uses of these forms that do not overlap `besides`."""
        places = (passage.place(span) for passage, span in self.occurrences(forms))
        return tuple(islice((place for place in places if not place.overlaps(besides)), limit))


def _tokens_at(sentence: Sentence, span: Span) -> Gap | None:
    """The gap of exactly the tokens that a span touches, with the parser's tag. It may be a blank such as "___"."""
    tokens = sentence.tokens
    touched = [n for n, token in enumerate(tokens) if token.start < span.end and span.start < token.end]
    if not touched:
        return None
    head = next(n for n in touched if tokens[n].head == n or tokens[n].head not in touched)
    return Gap(
        sentence, touched[0], touched[-1] + 1, head, " ".join(tokens[n].lemma for n in touched), tokens[head].tag
    )


def _touches(passage: Passage, index: int, position: int) -> bool:
    """Whether a caret at `position` is next to character `index`, and not inside markup or between blocks."""
    starts, ends, local = passage.paragraph.starts, passage.paragraph.ends, position - passage.offset
    return (index < len(starts) and starts[index] <= local) or (index > 0 and ends[index - 1] == local)


def pruned[Value](by_text: dict[str, Value], passages: list[Passage]) -> dict[str, Value]:
    """A cache by paragraph text, less its deleted paragraphs once they are many. Until then an undo can reuse them."""
    if len(by_text) <= len(passages) + _MOST_DELETED:
        return by_text
    return {passage.text: by_text[passage.text] for passage in passages if passage.text in by_text}
