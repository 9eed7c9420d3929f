"""Sentences, tags, lemmas and the parse, from spaCy."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from sys import intern
from threading import Lock
from typing import TYPE_CHECKING

from lexassist.language.parsing.tagger_files import load_pipeline
from lexassist.language.parsing.tokens import Sentence, Token
from lexassist.language.threads import with_one_blas_thread
from lexassist.text.progress import Progress, silent
from lexassist.text.prose import OBJECT

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Span as SpacySpan

_BATCH = 32
_PARSING = Lock()  # the sweep tags on two threads, and spaCy adds to its vocabulary as it reads
# An abbreviation that ends no sentence, and the next word's first character. A lookahead lets matches overlap.
_ABBREVIATION = re.compile(
    rf"""\b(?=(
        (?:[Cc]f|[Ee]\.\s?g|[Ii]\.\s?e|vs|viz|[Aa]pprox|incl|w\.r\.t)\.\s*\S
      | (?:Figs?|Eqn?s?|Sect?s?|Refs?|Tab|Ch|Chap|Vol|App|Suppl|Thm|Alg)\.\s*(?:[\da-z(\[{OBJECT}]|[A-Z]+(?![a-z]))
      | (?:figs?|eqn?s?|(?<!\d\s)sect?|refs?|[Nn]os?|pp?|vol|ch|ca)\.\s*(?:[\d{OBJECT}]|[(\[]\d|S\d)
      | (?:et\sal|etc|resp|spp?)\.\s*(?:[\da-z,;:{OBJECT}]|[(\[]\s?[\da-z{OBJECT}])
    ))""",
    re.VERBOSE,
)


class Tagger:
    def __init__(self, progress: Progress = silent) -> None:
        self._pipeline = load_pipeline(progress)

    def tag(self, paragraphs: Iterable[str]) -> Iterator[tuple[Sentence, ...]]:
        """The sentences of each paragraph, as `read_block` gives it. A result depends on its paragraph alone."""
        waiting = iter(paragraphs)
        while batch := [*islice(waiting, _BATCH)]:
            with _PARSING:
                tagged = self._tag(batch)
            yield from tagged

    @with_one_blas_thread
    def _tag(self, paragraphs: list[str]) -> list[tuple[Sentence, ...]]:
        parses = self._pipeline.pipe(map(self._tokenised, paragraphs))
        return [
            tuple(_sentence(span, text) for span in parsed.sents)
            for parsed, text in zip(parses, paragraphs, strict=True)
        ]

    def _tokenised(self, paragraph: str) -> Doc:
        """An OBJECT placeholder is tagged as a name, and no sentence may start after an abbreviation."""
        tokens = self._pipeline.make_doc(paragraph.replace(OBJECT, "X"))
        for match in _ABBREVIATION.finditer(paragraph):
            for token in [*(tokens.char_span(*match.span(1), alignment_mode="expand") or ())][1:]:
                token.is_sent_start = False
        return tokens


def _sentence(span: SpacySpan, paragraph: str) -> Sentence:
    start, first = span.start_char, span.start
    text = paragraph[start : span.end_char]
    tokens = []
    for token in span:
        offset = token.idx - start
        word = text[offset : offset + len(token)]
        lemma, tag = (word, "NNP") if OBJECT in word else (token.lemma_.lower(), token.tag_)
        tokens.append(Token(intern(word), offset, intern(lemma), intern(tag), intern(token.dep_), token.head.i - first))
    return Sentence(text, start, tuple(tokens))
