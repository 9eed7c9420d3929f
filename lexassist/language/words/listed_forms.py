"""lemminflect's tables of forms and lemmas. Its neural guesser is never used.

An entry is parsed when it is asked for. The library parses every entry first, and then copies one for each lookup.
"""

import gzip
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

_Spellings = Mapping[str, tuple[str, ...]]
_UNIVERSAL = {"VERB": "v", "AUX": "v", "NOUN": "n", "ADJ": "a", "ADV": "r"}


@lru_cache(20_000)
def listed_forms(lemma: str) -> _Spellings:
    """The spellings of each form, by Penn tag."""
    return _in_lower_case(_tables()[0].entry(lemma))


@lru_cache(20_000)
def listed_lemmas(word: str) -> _Spellings:
    """The lemmas that have this form, by part of speech."""
    entry = _tables()[1].entry(word)
    return _in_lower_case({_UNIVERSAL[name]: lemmas for name, lemmas in entry.items() if name in _UNIVERSAL})


def all_listed_forms() -> Iterator[tuple[str, Sequence[str]]]:
    """Lemmas with their forms of any tag, overridden ones too. A lemma may come more than once."""
    return _tables()[0].all_spellings()


def _in_lower_case(entry: _Spellings) -> _Spellings:
    """Without spellings such as "O.K.'d"."""
    return {key: kept for key, spellings in entry.items() if (kept := tuple(filter(str.islower, spellings)))}


class _Table:
    """A file whose lines start with a word and a comma. `replaced` overrides whole entries, and `corrected` parts."""

    def __init__(
        self,
        path: str,
        parse: Callable[[str], _Spellings],
        replaced: Mapping[str, _Spellings],
        corrected: Mapping[str, _Spellings],
    ) -> None:
        self._lines = sorted(gzip.decompress(Path(path).read_bytes()).decode().splitlines())
        self._parse, self._replaced, self._corrected = parse, replaced, corrected

    def all_spellings(self) -> Iterator[tuple[str, Sequence[str]]]:
        """After its word, a line has a category and then spellings, between commas and slashes."""
        for line in self._lines:
            word, _, *spellings = line.replace("/", ",").split(",")
            yield word, spellings
        for word, entry in (*self._replaced.items(), *self._corrected.items()):
            yield from ((word, spellings) for spellings in entry.values())

    def entry(self, word: str) -> _Spellings:
        first, stop = bisect_left(self._lines, f"{word},"), bisect_left(self._lines, f"{word}-")  # "-" follows ","
        lines = self._lines[first:stop] if "," not in word else []
        listed = {key: spellings for line in lines for key, spellings in self._parse(line).items()}
        return {**self._replaced.get(word, listed), **self._corrected.get(word, {})}


@cache
def _tables() -> tuple[_Table, _Table]:
    # Imported late, because lemminflect imports spaCy.
    from lemminflect import config
    from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
    from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
    from lemminflect.codecs.OverridesCodec import OverridesCodec
    from lemminflect.core.LexicalUtils import categoryToUPos

    def forms(line: str) -> _Spellings:
        by_tag: _Spellings = InflectionLUCodec.fromString(line)[2]
        return by_tag

    def lemmas(line: str) -> _Spellings:
        _, category, spellings = LemmaLUCodec.fromString(line)
        return {categoryToUPos(category): spellings}

    auxiliaries = InflectionLUCodec.updateForAuxMod({})
    return (
        _Table(config.inflection_lu_fn, forms, auxiliaries, OverridesCodec.load(config.infl_overrides_fn)),
        _Table(config.lemma_lu_fn, lemmas, {}, OverridesCodec.load(config.lemma_overrides_fn)),
    )
