"""Sentences, tags, lemmas and the parse, from spaCy."""

import asyncio
import importlib.util
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from lexassist.errors import ModelError
from lexassist.language.parsing.tokens import Sentence, Token
from lexassist.language.threads import with_one_blas_thread
from lexassist.storage.downloads import fetch_once
from lexassist.storage.folders import downloads_folder
from lexassist.text.progress import Progress, silent
from lexassist.text.prose import OBJECT

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Span as SpacySpan

UNUSED_COMPONENTS = ["ner", "senter"]
_BATCH = 32
_NAME = "en_core_web_sm"
_RELEASE = f"{_NAME}-3.8.0"
_PACKAGE = f"noarch/spacy-model-{_RELEASE}-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
# An abbreviation whose full stop ends no sentence, up to the first character of what follows, which may be another.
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
        import spacy  # slow to import, and not every command needs it
        from thinc.api import use_ops

        with use_ops("numpy", use_blis=False):  # NumPy's own BLAS tags half as fast again
            self._pipeline = spacy.load(tagger_location(progress), exclude=UNUSED_COMPONENTS)
        lemmas = self._pipeline.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
        lemmas.update({pos: frozenset(listed) for pos, listed in lemmas.items()})  # or it searches lists for each word

    def tag(self, paragraphs: Iterable[str]) -> Iterator[tuple[Sentence, ...]]:
        """The sentences of each paragraph, as `read_block` gives it. A result depends on its paragraph alone."""
        waiting = iter(paragraphs)
        while batch := [*islice(waiting, _BATCH)]:
            yield from self._tag(batch)

    @with_one_blas_thread
    def _tag(self, paragraphs: list[str]) -> list[tuple[Sentence, ...]]:
        parses = self._pipeline.pipe(map(self._tokenised, paragraphs))
        return [
            tuple(_sentence(span, text) for span in parsed.sents)
            for parsed, text in zip(parses, paragraphs, strict=True)
        ]

    def _tokenised(self, paragraph: str) -> "Doc":
        """An object stands as a noun of the same length, and the parser may not cut after an abbreviation."""
        tokens = self._pipeline.make_doc(paragraph.replace(OBJECT, "X"))
        for match in _ABBREVIATION.finditer(paragraph):
            for token in [*(tokens.char_span(*match.span(1), alignment_mode="expand") or ())][1:]:
                token.is_sent_start = False
        return tokens


def _sentence(span: "SpacySpan", paragraph: str) -> Sentence:
    start, first = span.start_char, span.start
    text = paragraph[start : span.end_char]
    tokens = []
    for token in span:
        offset = token.idx - start
        word = text[offset : offset + len(token)]
        lemma, tag = (word, "NNP") if OBJECT in word else (token.lemma_.lower(), token.tag_)
        tokens.append(Token(word, offset, lemma, tag, token.dep_, token.head.i - first))
    return Sentence(text, start, tuple(tokens))


def tagger_location(progress: Progress = silent) -> str | Path:
    """An installed copy of the spaCy model, or else ours, which is downloaded on first use."""
    if importlib.util.find_spec(_NAME):
        return _NAME
    return fetch_once(downloads_folder() / _RELEASE, _download, progress) / "site-packages" / _NAME / _RELEASE


def _download(folder: Path, progress: Progress) -> None:
    from rattler import Channel
    from rattler.networking import Client
    from rattler.package_streaming import download_and_extract

    task = "Downloading the English tagger (12 MB)"
    progress(task, 0, 0)
    url = Channel("conda-forge").base_url + _PACKAGE
    try:
        asyncio.run(download_and_extract(Client(), url, folder, bytes.fromhex(_SHA256)))
    except Exception as error:  # rattler has no base class for its errors
        raise ModelError(
            "The English tagger could not be downloaded. Connect to the internet and run `lexassist download`."
        ) from error
    progress(task, 1, 1)
