"""Building the shipped lexicon from NLTK's WordNet 3.0, whose sense counts come from SemCor."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np

from lexassist.errors import InputError
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, Relation
from lexassist.storage.bundles import Array, Bundle, pack_words, save_bundle

_LINKS = {
    Relation.SIMILAR: "similar_tos",
    Relation.ALSO_SEE: "also_sees",
    Relation.VERB_GROUP: "verb_groups",
    Relation.ENTAILMENT: "entailments",
    Relation.CAUSE: "causes",
    Relation.INSTANCE: "instance_hypernyms",
    Relation.HYPERNYM: "hypernyms",
    Relation.HYPONYM: "hyponyms",
}


def build_lexicon(path: Path) -> None:
    wordnet = load_wordnet()
    synsets = list(wordnet.all_synsets())
    synset_numbers = {synset: number for number, synset in enumerate(synsets)}
    lemmas = sorted({_spelling(lemma) for synset in synsets for lemma in synset.lemmas()})
    numbers = {lemma: number for number, lemma in enumerate(lemmas)}
    with wordnet.open("cntlist.rev") as lines:
        uses = Counter({line.split()[0]: int(line.split()[2]) for line in lines})

    senses: list[tuple[int, ...]] = []
    frames, sense_sizes = [], []
    rows: dict[tuple[str, Any], int] = {}
    for name in lemmas:
        for pos in PARTS_OF_SPEECH:
            own = {lemma.synset(): lemma for lemma in wordnet.lemmas(name.replace(" ", "_"), pos)}
            sense_sizes.append(len(own))
            for rank, (synset, lemma) in enumerate(own.items(), 1):
                rows[name, synset] = len(senses)
                capitalised = name not in [other.replace("_", " ") for other in synset.lemma_names()]
                senses.append((numbers[name], synset_numbers[synset], rank, uses[lemma.key()], capitalised))
                frames.append(sum(1 << frame for frame in set(lemma.frame_ids())))

    members = [list(dict.fromkeys(rows[_spelling(lemma), s] for lemma in s.lemmas())) for s in synsets]
    related = ([(kind, other) for kind, method in _LINKS.items() for other in getattr(s, method)()] for s in synsets)
    links = [sorted((kind, synset_numbers[other]) for kind, other in pairs) for pairs in related]
    arrays = {
        "lemmas": pack_words(lemmas),
        "senses": np.array(senses, np.int32),
        "frames": np.array(frames, np.int64),
        "sense_starts": row_starts(sense_sizes),
        "member_starts": row_starts(map(len, members)),
        "member_sense": np.array([row for group in members for row in group], np.int32),
        "link_starts": row_starts(map(len, links)),
        "link_relation": np.array([relation for group in links for relation, _ in group], np.uint8),
        "link_synset": np.array([other for group in links for _, other in group], np.int32),
        "synset_pos": np.array([PARTS_OF_SPEECH.index(s.pos().replace("s", "a")) for s in synsets], np.uint8),
        "synset_offset": np.array([s.offset() for s in synsets], np.int32),
    }
    for name, methods in {"antonym": ["antonyms"], "derived": ["derivationally_related_forms", "pertainyms"]}.items():
        pairs = {
            (numbers[_spelling(lemma)], numbers[_spelling(other)])
            for synset in synsets
            for lemma in synset.lemmas()
            for method in methods
            for other in getattr(lemma, method)()
        }
        both_ways = sorted(pairs | {(second, first) for first, second in pairs})
        arrays[f"{name}_from"], arrays[f"{name}_to"] = np.array(both_ways, np.int32).reshape(-1, 2).T
    save_bundle(path, "lexicon", Bundle(arrays, {"notice": _notice(wordnet)}))


def _notice(wordnet: Any) -> str:
    """The licence that must accompany every copy. It opens each data file, on indented, numbered lines."""
    with wordnet.open("data.noun") as lines:
        header = [line.strip().partition(" ")[2].strip() for line in takewhile(lambda line: line[0] == " ", lines)]
    if not header:
        raise InputError("This copy of WordNet has lost its licence notice. Set NLTK_DATA to an unaltered one.")
    return "\n".join(header)


def load_wordnet() -> Any:
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError as error:
        raise InputError(
            "NLTK cannot read WordNet. Set NLTK_DATA to a folder that holds it, and that only you can write to."
        ) from error
    return wordnet


def _spelling(lemma: Any) -> str:
    return str(lemma.name()).lower().replace("_", " ")


def row_starts(sizes: Iterable[int]) -> Array:
    """Where each row starts, and the last ends, when rows of these sizes are stored in one array."""
    return np.cumsum([0, *sizes]).astype(np.int32)
