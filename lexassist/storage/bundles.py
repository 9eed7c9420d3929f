"""The file format of models and resources: named arrays plus JSON, in one NumPy archive. It holds no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexassist.errors import ModelError
from lexassist.storage.atomic import write_atomically

FORMAT_VERSION = 1
_MAX_UNPACKED = 1 << 30
Array = NDArray[Any]


@dataclass(frozen=True)
class Bundle:
    arrays: Mapping[str, Array]
    settings: Mapping[str, Any]


def pack_words(words: Iterable[str]) -> Array:
    return np.frombuffer("\n".join(words).encode(), dtype=np.uint8)


def unpack_words(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n") if packed.size else []


def save_bundle(path: Path, kind: str, bundle: Bundle) -> None:
    header = json.dumps({"kind": kind, "format": FORMAT_VERSION, "settings": bundle.settings})
    archive = io.BytesIO()
    np.savez_compressed(archive, allow_pickle=False, header=pack_words([header]), **bundle.arrays)
    write_atomically(path, archive.getvalue())


def load_bundle(path: Path, kind: str) -> Bundle:
    if not path.is_file():
        raise ModelError(f"There is no {kind} file at {path}.")
    damaged = ModelError(f"{path} is damaged or is not a LexAssist {kind} file. Copy or build it again.")
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            if archive.zip and sum(member.file_size for member in archive.zip.infolist()) > _MAX_UNPACKED:
                raise damaged
            header = json.loads(archive["header"].tobytes())
            if header["format"] > FORMAT_VERSION:
                raise ModelError(f"{path} was made by a newer LexAssist. Upgrade to open it.")
            if header["kind"] != kind:
                raise damaged
            return Bundle({name: archive[name] for name in archive.files if name != "header"}, header["settings"])
    except PermissionError as error:
        raise ModelError(f"{path} cannot be read: permission denied.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise damaged from error
