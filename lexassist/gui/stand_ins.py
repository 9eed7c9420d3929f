"""A document may hold any character, but Qt treats some as commands. They are displayed as others."""

import re

from lexassist.text.prose import OBJECT

PLACEHOLDER = "▣"
_STAND_INS = {OBJECT: PLACEHOLDER, "\u2029": "¶", "\r": "␍", "\ufeff": "\u2060"}
_SPECIAL = re.compile(f"[{''.join(_STAND_INS)}\0\ufdd0\ufdd1\ufffe\ud800-\udfff]")


def displayed(text: str) -> str:
    """The text at its own length, with a stand-in for each character that Qt would drop, hide or break a block at."""
    return _SPECIAL.sub(lambda match: _STAND_INS.get(match[0], "\ufffd"), text)
