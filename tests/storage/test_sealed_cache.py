"""The cache on disk is private and bounded, and never gives a wrong answer."""

import os
import random
import zlib

import pytest

from lexassist.storage.sealed_cache import SealedCache


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "cache" / "results"


def test_an_entry_is_found_only_by_its_key_and_scope(folder):
    cache, other = SealedCache(folder, "light"), SealedCache(folder, "full")
    generator = random.Random(0)
    entries = {f"key \ud800{size}": generator.randbytes(size) for size in (0, 1, 100, 5000)}
    for key, data in entries.items():
        cache.write(cache.secret(key), data)
    assert {key: cache.read(cache.secret(key)) for key in entries} == entries
    assert not any(other.read(other.secret(key)) is not None for key in entries)


def test_the_files_hold_neither_the_key_nor_the_data(folder, is_private):
    cache, data = SealedCache(folder, "light"), b"the butler did it"
    secret, versions = cache.secret("a long passage"), set()
    for _ in range(2):
        cache.write(secret, data)
        [file] = folder.iterdir()
        versions.add(file.read_bytes())
    assert len(versions) == 2
    assert not any(part in stored for part in (data, zlib.compress(data)[2:10], secret[:8]) for stored in versions)
    assert secret.hex()[:8] not in file.name
    assert is_private(file) and is_private(folder)


def test_any_damage_and_an_unusable_folder_are_misses(folder):
    cache = SealedCache(folder, "light")
    secret = cache.secret("key")
    cache.write(secret, b"data")
    [file] = folder.iterdir()
    sound = file.read_bytes()
    for at in range(len(sound)):
        for damaged in (sound[:at], sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]):
            file.write_bytes(damaged)
            assert cache.read(secret) is None
    blocked = SealedCache(file / "results", "light")
    blocked.write(secret, b"data")
    assert blocked.read(secret) is None


def test_the_size_is_bounded_and_what_was_used_last_stays(folder):
    cache, generator = SealedCache(folder, "light", most_bytes=100_000), random.Random(0)
    cache.write(cache.secret("in use"), b"data")
    for number in range(40):
        for file in folder.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
        assert cache.read(cache.secret("in use"))
        cache.write(cache.secret(str(number)), generator.randbytes(8000))
        assert sum(file.stat().st_size for file in folder.iterdir()) <= 100_000
    assert cache.read(cache.secret("39")) and not cache.read(cache.secret("0"))
