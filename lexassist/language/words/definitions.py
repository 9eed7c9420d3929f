"""WordNet's definitions, read straight from its data files. They are optional: all else works without them."""

import os
import sys
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from lexassist.errors import Cancelled, ModelError
from lexassist.language.words.lexicon import load_lexicon
from lexassist.storage.downloads import fetch_once
from lexassist.storage.folders import downloads_folder
from lexassist.text.progress import Progress, silent

_FILES = {"n": "data.noun", "v": "data.verb", "a": "data.adj", "r": "data.adv"}
_TASK = "Downloading the definitions (11 MB)"


def has_definitions() -> bool:
    return _location() is not None


def definition(synset: int) -> str | None:
    """The definition of a synset of the lexicon, without its examples."""
    location = _location()
    if location is None:
        return None
    pos, offset = load_lexicon().wordnet_key(synset)
    data = _read(location, _FILES[pos])
    line = data[offset : data.find(b"\n", offset)].decode("utf-8", "replace")
    if not line.startswith(f"{offset:08d} "):  # damaged, or not version 3.0
        return None
    return line.partition("| ")[2].partition('"')[0].strip(" ;:") or None


def download_definitions(progress: Progress = silent, index_url: str | None = None) -> None:
    """Fetch WordNet with NLTK's downloader, from NLTK's own index unless another is given."""
    if not has_definitions():
        fetch_once(_own_folder(), lambda folder, report: _download(folder, report, index_url), progress)


def _download(folder: Path, progress: Progress, index_url: str | None) -> None:
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    failure = ModelError(
        "The definitions could not be downloaded. Connect to the internet and run `lexassist download`."
    )
    progress(_TASK, 0, 0)
    try:
        for message in Downloader(index_url, str(folder)).incr_download("wordnet", str(folder)):
            if isinstance(message, ErrorMessage):
                raise failure from OSError(message.message)
            if isinstance(message, ProgressMessage):
                progress(_TASK, int(message.progress), 100)
    except (Cancelled, ModelError):
        raise
    except Exception as error:  # NLTK lets the errors of sockets, HTTP and XML through
        raise failure from error
    found = _wordnet_in(folder)
    if found is None or not all(_read.__wrapped__(found, name) for name in _FILES.values()):
        raise failure
    progress(_TASK, 100, 100)


def _own_folder() -> Path:
    return downloads_folder() / "nltk_data"


def _location() -> Path | None:
    return next(filter(None, map(_wordnet_in, _data_folders())), None)


def _data_folders() -> Iterator[Path]:
    """Ours, then the usual places of NLTK's data. Asking NLTK would cost a second for its import."""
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
    except (OSError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
        return b""
