"""The cost of a slip, which is a typo or a misspelling of one word as another. Changing any one letter costs 1."""

import re
from functools import cache

_VOWELS = "aeiouy"
_SOUND_ALIKE = ("cs", "ck", "sz", "gj", "kq", "ct", "st", "mn", "fv", "dt")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SWAP = 0.5
_DOUBLING = 0.35
_FIRST_LETTER = 0.4
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^(?:[kgp](?=n)|w(?=r)|p(?=s))|(?<=[aeiou])gh(?=t|$)|(?<=m)[bn]$", ""),
        (r"ph", "f"),
        (r"(?:ss|[tsc])i(?=[aou])|t?ch|sh", "S"),
        (r"x", "ks"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"c|qu?", "k"),
        (r"d?g(?=[eiy])", "j"),
        (r"^[aeiou]", "A"),
        (r"(.)\1", r"\1"),
        (r"(?<!^)[aeiouyhw]", ""),
    )
]


def slip_cost(written: str, meant: str) -> float:
    """An edit distance in which doubling a letter, swapping two and mistaking a vowel or a sound are cheap."""
    extra, missing = _omission_costs(written), _omission_costs(meant)
    substitutions = _substitution_costs()
    rows = [[sum(missing[:j]) for j in range(len(meant) + 1)]]
    for i, letter in enumerate(written):
        above, row = rows[-1], [rows[-1][0] + extra[i]]
        for j, other in enumerate(meant):
            change = 0.0 if letter == other else substitutions.get(letter + other, 1.0)
            best = min(above[j] + change, above[j + 1] + extra[i], row[j] + missing[j])
            if i and j and letter == meant[j - 1] and other == written[i - 1]:
                best = min(best, rows[-2][j - 1] + _SWAP)
            row.append(best)
        rows.append(row)
    return rows[-1][-1] + _FIRST_LETTER * (written[0] != meant[0] and written[:2] != meant[1::-1])


def homophone_cost(written: str, meant: str) -> float:
    """The lower cost of a slip between words with the same `sound_key`."""
    cost = slip_cost(written, meant)
    return min(cost, 0.4 + cost * 0.5)


def sound_key(word: str) -> str:
    """The consonant sounds of a spelling, roughly: "fysics" and "physics" share a key."""
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word


def _omission_costs(word: str) -> list[float]:
    return [
        _DOUBLING if word[i - 1 : i] == letter or letter == "'" else 0.65 if letter in "aeiouhy" else 0.85
        for i, letter in enumerate(word)
    ]


@cache
def _substitution_costs() -> dict[str, float]:
    costs = {row[i : i + 2]: 0.85 for row in _KEY_ROWS for i in range(len(row) - 1)}
    costs |= dict.fromkeys(_SOUND_ALIKE, 0.65) | {a + b: 0.55 for a in _VOWELS for b in _VOWELS}
    return costs | {pair[::-1]: cost for pair, cost in costs.items() if cost < 0.85 or pair[::-1] not in costs}
