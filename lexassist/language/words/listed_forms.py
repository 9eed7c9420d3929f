"""lemminflect's tables of forms and lemmas. Its neural guesser is never used.

The tables are read whole, because its own lookups copy each entry and take ten times as long.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

_Spellings = Mapping[str, tuple[str, ...]]
_UNIVERSAL = {"VERB": "v", "AUX": "v", "NOUN": "n", "ADJ": "a", "ADV": "r"}


@lru_cache(100_000)
def listed_forms(lemma: str) -> _Spellings:
    """The spellings of each form, by Penn tag."""
    return _in_lower_case(_tables()[0].get(lemma, {}))


@lru_cache(100_000)
def listed_lemmas(word: str) -> _Spellings:
    """The lemmas that have this form, by part of speech."""
    entry = _tables()[1].get(word, {})
    return _in_lower_case({_UNIVERSAL[name]: lemmas for name, lemmas in entry.items() if name in _UNIVERSAL})


def all_listed_forms() -> Iterator[tuple[str, tuple[str, ...]]]:
    return ((lemma, forms) for lemma, entry in _tables()[0].items() for forms in entry.values())


def _in_lower_case(entry: _Spellings) -> _Spellings:
    """Without spellings such as "O.K.'d"."""
    return {key: kept for key, spellings in entry.items() if (kept := tuple(filter(str.islower, spellings)))}


@cache
def _tables() -> tuple[dict[str, _Spellings], dict[str, _Spellings]]:
    # Imported late, because lemminflect imports spaCy.
    from lemminflect import config
    from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
    from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
    from lemminflect.codecs.OverridesCodec import OverridesCodec

    forms, lemmas = InflectionLUCodec.load(config.inflection_lu_fn), LemmaLUCodec.load(config.lemma_lu_fn)
    for table, corrections in ((forms, config.infl_overrides_fn), (lemmas, config.lemma_overrides_fn)):
        for word, entry in OverridesCodec.load(corrections).items():
            table.setdefault(word, {}).update(entry)
    return forms, lemmas
