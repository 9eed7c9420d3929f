"""Counting the places and constructions that each word takes, for replacements that read correctly."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from lexassist.language.parsing.clause_roles import place_of
from lexassist.language.parsing.constructions import construction_of, number_of
from lexassist.language.parsing.phrases import fixed_tokens, particle_of
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Sentence
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.usage import usage_key, with_preposition
from lexassist.storage.bundles import Bundle, pack_words, save_bundle
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.corpus import CorpusDocument
from lexassist.training.resources.lexicon import load_wordnet, row_starts

_FEWEST_USES = 2
_DEPENDENT = frozenset({"aux", "auxpass", "amod", "compound", "nmod"})


def build_usage(documents: Sequence[CorpusDocument], path: Path, progress: Progress = silent) -> None:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document in tracked(documents, progress, "Counting constructions"):
        for sentence in document.sentences():
            for key, label in _uses(sentence):
                counts[key][label] += 1
    kept = {key: counts[key] for key in sorted(counts) if max(counts[key].values()) >= _FEWEST_USES}
    labels = {label: number for number, label in enumerate(sorted({label for row in kept.values() for label in row}))}
    arrays = {
        "keys": pack_words(kept),
        "labels": pack_words(labels),
        "starts": row_starts(map(len, kept.values())),
        "entries": np.array([(labels[label], n) for row in kept.values() for label, n in row.items()], np.int32),
        "names": pack_words(_names()),
    }
    save_bundle(path, "usage", Bundle(arrays, {}))


def _uses(sentence: Sentence) -> Iterator[tuple[str, str]]:
    lexicon, fixed = load_lexicon(), fixed_tokens(sentence)
    for index, token in enumerate(sentence.tokens):
        if index in fixed or not token.pos or token.tag.startswith("NNP") or token.lemma not in lexicon:
            continue
        yield usage_key(token.lemma, token.pos), place_of(sentence, index, index + 1, index, token.pos)
        if token.tag in ("VBN", "VBG") and not _has_active_helper(sentence, index):  # it serves as an adjective too
            yield usage_key(token.text.lower(), "a"), place_of(sentence, index, index + 1, index, "a")
        if token.pos == "r" or token.dep in _DEPENDENT:
            continue
        lemma, stop = token.lemma, index + 1
        if token.pos == "v" and (particle := particle_of(sentence, index)):
            lemma, stop = f"{lemma} {word_at(sentence, particle)}", stop + (particle == stop)
        key = usage_key(lemma, token.pos)
        construction = construction_of(sentence, index, stop, token.tag)
        yield key, construction.pattern
        if construction.preposition is not None:
            yield key, with_preposition(construction.counted_as, word_at(sentence, construction.preposition))
        if token.pos == "n":
            yield key, number_of(sentence, index, token.tag)


def _has_active_helper(sentence: Sentence, index: int) -> bool:
    return bool(children(sentence, index, "aux")) and not children(sentence, index, "auxpass")


def _names() -> list[str]:
    """WordNet's spellings that capitalising each word would not give: "DNA", "Statue of Liberty", "pH"."""
    names = {name.replace("_", " ") for synset in load_wordnet().all_synsets() for name in synset.lemma_names()}
    return sorted(name for name in names if name not in (name.lower(), name.title()) and name.title() not in names)
