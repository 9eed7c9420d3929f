"""WordNet's definitions and examples, read from its data files. They are optional: all else works without them."""

import os
import re
import shutil
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from lexassist.language.words.lexicon import load_lexicon
from lexassist.storage.downloads import fetch_once
from lexassist.storage.folders import downloads_folder
from lexassist.storage.transfer import RemoteFile, download_file, wrong_file
from lexassist.text.progress import Progress, silent

_FILES = {"n": "data.noun", "v": "data.verb", "a": "data.adj", "r": "data.adv"}
DEFINITIONS = RemoteFile(
    "the definitions",
    "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip",
    11,
    None,  # the address names no fixed version, so the archive's own checksums are used
    "Everything else works without them. Try again with `lexassist download`.",
)


def has_definitions() -> bool:
    return _location() is not None


class Gloss(NamedTuple):
    definition: str = ""
    examples: tuple[str, ...] = ()


def gloss_reader() -> Callable[[int], Gloss]:
    """A function from a synset of the lexicon to its gloss, which is empty if WordNet is not on this computer now."""
    return partial(_gloss, _location())


def _gloss(location: Path | None, synset: int) -> Gloss:
    if location is None:
        return Gloss()
    pos, offset = load_lexicon().wordnet_key(synset)
    data = _read(location, _FILES[pos])
    line = data[offset : data.find(b"\n", offset)].decode("utf-8", "replace")
    if not line.startswith(f"{offset:08d} "):  # damaged, or not version 3.0
        return Gloss()
    gloss = re.sub(r"`([^`']*)'", r"‘\1’", line.partition("| ")[2])
    return Gloss(gloss.partition('"')[0].strip(" ;:"), tuple(map(str.strip, re.findall(r'"([^"]+)"', gloss))))


def download_definitions(progress: Progress = silent) -> None:
    """Fetch NLTK's copy of WordNet, unless this computer has a usable one."""
    if not has_definitions():
        shutil.rmtree(_own_folder(), ignore_errors=True)  # a damaged copy
        fetch_once(_own_folder(), _download, progress)


def _download(folder: Path, progress: Progress) -> None:
    archive = folder / "corpora" / "wordnet.zip"
    archive.parent.mkdir()
    download_file(DEFINITIONS, archive, progress)
    if not all(_read.__wrapped__(archive, name) for name in _FILES.values()):
        raise wrong_file(DEFINITIONS)


def _own_folder() -> Path:
    return downloads_folder() / "nltk_data"


def _location() -> Path | None:
    return next(filter(None, map(_wordnet_in, _data_folders())), None)


def _data_folders() -> Iterator[Path]:
    """LexAssist's own folder, then NLTK's usual ones. NLTK is not asked, because importing it takes a second."""
    yield _own_folder()
    yield from (Path(folder).expanduser() for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder)
    for root in (Path.home(), os.environ.get("APPDATA"), sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib"):
        if root:
            yield Path(root) / "nltk_data"
    yield from (Path("/usr/share/nltk_data"), Path("/usr/local/share/nltk_data"))


def _wordnet_in(folder: Path) -> Path | None:
    unpacked, packed = folder / "corpora" / "wordnet", folder / "corpora" / "wordnet.zip"
    if all(os.access(unpacked / name, os.R_OK) for name in _FILES.values()):
        return unpacked
    return packed if zipfile.is_zipfile(packed) else None


@cache
def _read(location: Path, name: str) -> bytes:
    try:
        return (location / name if location.is_dir() else zipfile.Path(location, f"wordnet/{name}")).read_bytes()
    except OSError, KeyError, EOFError, zipfile.BadZipFile, zlib.error:
        return b""
