"""Many tagged documents in one `TaggedText`, and their division into folds."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexassist.language.corpus.tagged_text import TaggedText
from lexassist.language.parsing.tokens import Sentence
from lexassist.storage.bundles import Array, Bundle, load_bundle, pack_words, save_bundle, unpack_words
from lexassist.storage.folders import cache_folder
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.corpus import CorpusDocument, tag_corpus

_COLUMNS = ("form", "lemma", "tag", "dep", "reach")


@dataclass(frozen=True)
class Documents:
    """`starts` has each document's first token."""

    text: TaggedText
    starts: Array

    @classmethod
    def of(cls, documents: Iterable[Iterable[Sentence]]) -> Documents:
        sizes = [1]

        def sentences() -> Iterator[Sentence]:
            for document in documents:
                sizes.append(0)
                for sentence in document:
                    sizes[-1] += len(sentence.tokens) + 2
                    yield sentence

        text = TaggedText.of(sentences())
        return cls(text, np.cumsum(sizes)[:-1])

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.starts, append=len(self.text))

    def per_token(self, values: Array) -> Array:
        """A value for each document, repeated for each of its tokens."""
        return np.concatenate([values[:1], values.repeat(self.sizes)])

    def select(self, wanted: Array) -> Documents:
        """The documents for which `wanted` is true."""
        return self.without(~self.per_token(wanted))

    def without(self, unwanted: Array) -> Documents:
        """Without these tokens, which must be whole sentences, and without any document that is then empty."""
        kept = np.append(True, ~unwanted[1:])
        text = TaggedText(self.text.words, *(getattr(self.text, column)[kept] for column in _COLUMNS))
        starts = np.unique(kept.cumsum()[self.starts - 1])
        return Documents(text, starts[starts < len(text)])

    def cut(self, longest: Array) -> Documents:
        """Each document in passages of whole sentences, of about its `longest` tokens."""
        openings = self.text.openings
        owners = self.starts.searchsorted(openings, side="right") - 1
        pieces = (openings - self.starts[owners]) // longest[owners]
        return Documents(self.text, openings[(np.diff(owners, prepend=-1) != 0) | (np.diff(pieces, prepend=-1) != 0)])

    def random_folds(self, folds: int, seed: int) -> Array:
        return np.random.default_rng(seed).permutation(len(self)) % folds

    def folds_in_runs(self, folds: int, runs: int) -> Array:
        """Each fold is `runs` contiguous blocks, so that the chapters of one book mostly share a fold."""
        middles = self.starts + self.sizes // 2
        numbers: Array = middles * (folds * runs) // len(self.text) % folds
        return numbers


def load_documents(documents: Sequence[CorpusDocument], progress: Progress = silent) -> Documents:
    """These documents of the corpus, from the cache where it has them."""
    checksum = zlib.crc32(np.array([zlib.crc32(document.text.encode()) for document in documents]).tobytes())
    path = cache_folder() / "columns" / f"{checksum:08x}-{len(documents)}.npz"
    if path.exists():
        arrays = load_bundle(path, "tagged text").arrays
        return Documents(
            TaggedText(unpack_words(arrays["words"]), *map(arrays.__getitem__, _COLUMNS)), arrays["starts"]
        )
    tag_corpus(list(documents), progress)
    result = Documents.of(
        document.sentences() for document in tracked(documents, progress, "Reading the tagged corpus")
    )
    columns = {column: getattr(result.text, column) for column in _COLUMNS}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_bundle(
        path, "tagged text", Bundle({"words": pack_words(result.text.words), "starts": result.starts, **columns}, {})
    )
    return result
