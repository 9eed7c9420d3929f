import numpy as np
import pytest

from lexassist.language.corpus.counts import EXACT_BELOW, LEVELS, nearest_levels
from lexassist.language.corpus.hashing import phrase_key, word_key
from lexassist.language.corpus.key_table import KeyTable


def random_keys(size, seed):
    return np.sort(np.random.default_rng(seed).integers(0, 1 << 64, size, np.uint64))


@pytest.mark.parametrize("size", [0, 1, 500, 400_000])
def test_stored_keys_are_found_and_others_almost_never(size):
    keys, values = random_keys(size, 1), np.arange(1, size + 1)
    table = KeyTable.from_arrays(KeyTable.of(keys, values).to_arrays("t"), "t")
    assert (table.get(keys) != values).sum() <= size / 10_000
    assert table.get(keys).all()
    assert np.count_nonzero(table.get(random_keys(200_000, 2))) < 20


def test_the_first_and_last_possible_keys():
    keys = np.array([0, (1 << 64) - 1], np.uint64)
    assert KeyTable.of(keys, np.array([3, 4])).get(keys).tolist() == [3, 4]
    assert KeyTable.of(random_keys(9, 0), np.ones(9)).get(keys).tolist() == [0, 0]


def test_arrays_that_disagree_are_refused():
    arrays = KeyTable.of(random_keys(9, 0), np.ones(9)).to_arrays("t")
    with pytest.raises(ValueError, match="disagree"):
        KeyTable.from_arrays(arrays | {"t_values": np.ones(8)}, "t")


def test_small_counts_are_exact_and_large_ones_close():
    small, large = np.arange(EXACT_BELOW), np.geomspace(EXACT_BELOW, 2e7, 5000).round()
    assert (LEVELS[nearest_levels(small)] == small).all()
    assert np.abs(LEVELS[nearest_levels(large)] / large - 1).max() < 0.04


def test_variants_share_a_key():
    assert word_key("colour") == word_key("color") != word_key("collar")
    assert word_key("an") == word_key("a")
    assert word_key("1984") == word_key("7")
    assert phrase_key("well-known")[1] == 3
    assert phrase_key("give up") != phrase_key("up give")
