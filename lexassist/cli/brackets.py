"""Words marked on the command line, as in "the imported [substance]"."""

import re

from lexassist.text.spans import Span

_MARKED = re.compile(r"\[(?=[^\[\]]*[^\W\d_])([^\[\]]*)\]")


def unbracket(text: str) -> tuple[str, list[Span]]:
    """The text without the brackets round words, and where those words lie in it. "[1]" stays as it is."""
    spans = [Span(*match.span(1)).shifted(-1 - 2 * number) for number, match in enumerate(_MARKED.finditer(text))]
    return _MARKED.sub(r"\1", text), spans
