"""Quoted speech in a paragraph whose quotation marks have been made straight."""

import re

from lexassist.text.spans import Span

# Speech that goes on in the next paragraph has no closing mark. An apostrophe neither opens nor closes.
_QUOTED = re.compile(r"""(?<![\w.,!?])"[^"]*"?|(?<![^\s(—])'(?=[A-Z]|\w{3})(?:[^']|'(?=\w))*(?:'|(?<=[.!?])$)""")


def quotations(paragraph: str) -> list[Span]:
    return [Span(*match.span()) for match in _QUOTED.finditer(paragraph)]
