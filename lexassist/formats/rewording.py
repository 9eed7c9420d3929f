"""Putting new words in the place of old ones, round the markup and line wraps between them."""

import re
from collections import Counter
from itertools import pairwise

from lexassist.errors import InputError
from lexassist.formats.escaping import ESCAPED, Escape, escape_for
from lexassist.formats.narrowing import shared_ends
from lexassist.formats.source_tokens import SourceToken, TokenKind, block_at, reading_of, source_tokens
from lexassist.formats.word_pairing import EMPHASIS_END, EMPHASIS_START, pair_words
from lexassist.text.edits import Edit
from lexassist.text.prose import OBJECT, Block, Prose
from lexassist.text.spans import Span

_MARGIN = 200  # characters
_LONGEST_PHRASE = 200
_LOOKS_LIKE_SOURCE = re.compile(r"[\n\\{}*_\[\]<>`~$%]")
_OPENS_BEFORE = re.compile(rf"(?:{EMPHASIS_START}|\[)+\Z")
_CLOSES_AFTER = re.compile(rf"(?:{EMPHASIS_END}|\]){{1,8}}")


def starts_line(text: str, offset: int) -> bool:
    """Whether only indentation and the markers of lists and quotations come before this place in its line."""
    return not text[max(0, offset - _MARGIN) : offset].rpartition("\n")[2].strip(" \t>-+")


def reword(prose: Prose, edit: Edit, escape: Escape) -> Edit:
    """The edit of the source that makes a span read as the words `edit.text`.

    They may repeat markup and objects of the span as the source has them. U+FFFC also stands for an object.
    """
    placed = block_at(prose, edit.span)
    if placed is None:
        raise InputError(f"The text at {edit.start}-{edit.end} is not within one paragraph of prose.")
    offset, block = _with_outer_markup(prose.text, *placed)
    escape, at_start = escape_for(block, escape), starts_line(prose.text, edit.start)
    span, source = edit.span.shifted(-offset), prose.text[offset : offset + len(block.source)]
    covered, own = source_tokens(source, block, span)
    objects = [found for found in block.objects if found.overlaps(span)]
    if span.start == span.end and not objects:  # an insertion, which must not split an escape or markup
        place = offset + (covered.end if covered.start < span.start else span.start)
        return Edit(place, place, escape(edit.text, at_start))
    cut_off = source[span.end : covered.end]  # a span that ends with an escape covers only its first character
    is_repeated = cut_off and edit.text.endswith(own[-1].source[: -len(cut_off)])
    old, words = reading_of(own), _as_read(edit.text + cut_off * bool(is_repeated), own)
    if "’" in old and "'" not in old:
        words = words.replace("'", "’")
    if len(objects) != words.count(OBJECT) or not all(map(span.contains, objects)):
        raise InputError(f"The text at {edit.start}-{edit.end} holds maths, code or a link, which is never replaced.")
    if objects:
        return _round_objects(prose, Edit(*edit.span, words), [found.shifted(offset) for found in objects], escape)
    is_plain = span.of(source) == old == escape(old, False) and not re.search(r"[^\S ]", old)
    if is_plain and not any(map(Span(span.start - 1, span.end + 1).overlaps, block.markup)):
        return Edit(edit.start, edit.end, escape(words, at_start))
    if _is_word_for_word(old, words):
        covered, tokens = source_tokens(source, block, span, _MARGIN)
        text = pair_words(tokens, words.split(), lambda word: escape(word, at_start))
    else:
        text = _spliced(own, words, escape)
    return _tightened(prose.text, Edit(*covered.shifted(offset), text), edit.span)


def fit_if_words(prose: Prose, edit: Edit, escape: Escape) -> Edit | None:
    """An edit whose text may be words or source, as an edit of the source. None if it has to be taken as source.

    An edit that `reword` has made comes through with the same effect.
    """
    placed = block_at(prose, edit.span)
    if placed is None or edit.text == edit.span.of(prose.text):
        return None
    offset, block = placed
    span = edit.span.shifted(-offset)
    covered, own = source_tokens(prose.text[offset : offset + len(block.source)], block, span)
    if (covered != span and (span.start < span.end or covered.start < span.start)) or OBJECT in reading_of(own):
        return None
    own = own if span.start < span.end else []
    written = {token.source for token in own if token.source != token.reading}
    is_phrase = bool(edit.text.strip() and reading_of(own)) and span.end - span.start <= _LONGEST_PHRASE
    is_source = _LOOKS_LIKE_SOURCE.search(edit.text) or any(source in edit.text for source in written)
    if written and is_phrase and not is_source:
        return reword(prose, edit, escape)
    if any(token.kind is TokenKind.MARKUP for token in own):
        return None
    text = _escape_what_is_new(edit.text, own, escape_for(block, escape), starts_line(prose.text, edit.start))
    return Edit(edit.start, edit.end, text)


def _escape_what_is_new(text: str, old: list[SourceToken], escape: Escape, at_start: bool) -> str:
    """The text, escaped apart from the ties, entities and the like that it repeats from the old tokens."""
    repeatable = Counter(token.source for token in old if escape(token.source, False) != token.source)
    pattern = "|".join([*map(re.escape, sorted(repeatable, key=len, reverse=True)), ESCAPED])
    pieces, position = [], 0
    for match in re.finditer(pattern, text):
        if repeatable[match[0]] > 0:
            repeatable[match[0]] -= 1
            pieces += [escape(text[position : match.start()], at_start and not position), match[0]]
            position = match.end()
    return "".join([*pieces, escape(text[position:], at_start and not position)])


def _with_outer_markup(text: str, offset: int, block: Block) -> tuple[int, Block]:
    """A block starts and ends with prose. This one also has the emphasis of its first and last words."""
    opening = _OPENS_BEFORE.search(text, max(0, offset - 30), offset)
    closing = _CLOSES_AFTER.match(text, offset + len(block.source))
    before, after = (found[0] if found else "" for found in (opening, closing))
    source = before + block.source + after
    markup, objects = ([span.shifted(len(before)) for span in spans] for spans in (block.markup, block.objects))
    markup = [Span(0, len(before))] * bool(before) + markup
    markup += [Span(len(source) - len(after), len(source))] * bool(after)
    return offset - len(before), block._replace(source=source, markup=tuple(markup), objects=tuple(objects))


def _as_read(text: str, tokens: list[SourceToken]) -> str:
    """The text, with whatever it repeats of these tokens' source turned into how that reads."""
    first, last, start, end = 0, len(tokens), 0, len(text)
    while first < last and text.startswith(tokens[first].source, start):
        start, first = start + len(tokens[first].source), first + 1
    while first < last and text.endswith(tokens[last - 1].source, start, end):
        end, last = end - len(tokens[last - 1].source), last - 1
    pieces = [reading_of(tokens[:first])]
    for token in tokens[first:last]:
        if token.reading != token.source and (found := text.find(token.source, start, end)) >= 0:
            pieces += [text[start:found], token.reading]
            start = found + len(token.source)
    return "".join([*pieces, text[start:end], reading_of(tokens[last:])])


def _is_word_for_word(old: str, new: str) -> bool:
    """Whether words replace words with the same space round them, or words go with the space on one side."""
    old_edges, new_edges = ((text[:1].isspace(), text[-1:].isspace()) for text in (old, new))
    return bool(old.strip()) and (old_edges == new_edges if new else sum(old_edges) == 1)


def _spliced(tokens: list[SourceToken], words: str, escape: Escape) -> str:
    """The tokens' source with the characters that differ replaced, for an edit that adds or removes a space."""
    characters = [index for index, token in enumerate(tokens) if token.reading]
    head, tail = shared_ends(re.sub(r"\s", " ", reading_of(tokens)), re.sub(r"\s", " ", words))
    sources, replaced = [token.source for token in tokens], characters[head : len(characters) - tail]
    for index in replaced:
        sources[index] = ""
        if tokens[index].reading == "\n" and index + 1 < len(tokens):  # a quotation's marker goes with its wrap
            sources[index + 1] = sources[index + 1].lstrip("> \t")
    place = replaced[0] if replaced else characters[head - 1] + 1 if head else 0
    sources.insert(place, escape(words[head : len(words) - tail], False))
    return "".join(sources)


def _round_objects(prose: Prose, edit: Edit, objects: list[Span], escape: Escape) -> Edit:
    starts, ends = [edit.start, *(span.end for span in objects)], [*(span.start for span in objects), edit.end]
    pieces = [
        reword(prose, Edit(start, end, words), escape)
        for start, end, words in zip(starts, ends, edit.text.split(OBJECT), strict=True)
    ]
    between = [prose.text[first.end : second.start] for first, second in pairwise(pieces)]
    text = "".join(piece.text + kept for piece, kept in zip(pieces, [*between, ""], strict=True))
    return Edit(pieces[0].start, pieces[-1].end, text)


def _tightened(text: str, edit: Edit, wanted: Span) -> Edit:
    """The edit without the context that it leaves unchanged round the wanted span."""
    head, _ = shared_ends(text[edit.start : wanted.start], edit.text)
    tail, _ = shared_ends(text[wanted.end : edit.end][::-1], edit.text[head:][::-1])
    return Edit(edit.start + head, edit.end - tail, edit.text[head : len(edit.text) - tail])
