"""The folds of the voted items, each of which is kept from one copy of the adapter."""

import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lexassist.language.encoder.adapter import ADAPTER_FILE, load_adapter
from lexassist.storage.folders import cache_folder, shipped
from lexassist.training.data.labelled import TWSI, LabelledItem

FOLDS = 3


def folds_of(items: Sequence[LabelledItem]) -> dict[str, int]:
    """Each item's fold, by its key. A CoInCo document stays whole, as does a TWSI word."""
    sizes, by_source = [0] * FOLDS, {}
    for source, size in Counter(item.source for item in items if item.source != TWSI).most_common():
        by_source[source] = sizes.index(min(sizes))
        sizes[by_source[source]] += size
    return {item.key: by_source.get(item.source, zlib.crc32(item.site.gap.lemma.encode()) % FOLDS) for item in items}


def fold_adapter_path(items: Sequence[LabelledItem], fold: int) -> Path:
    """Where the shipped adapter's counterpart that never saw one fold of these items is kept."""
    digest = zlib.crc32(repr([(item.key, item.labels) for item in items]).encode())
    return cache_folder() / f"{load_adapter(shipped(ADAPTER_FILE)).name}-folds-{digest:08x}" / f"without-{fold}.npz"
