"""All that results depend on besides the text and the writer's options: the code, its libraries and the model."""

import hashlib
import sys
from pathlib import Path

import lexassist
from lexassist.storage.folders import cache_folder, shipped
from lexassist.storage.sealed_cache import SealedCache


def results_cache(model: str) -> SealedCache:
    """The cache for a model's name or file. Call it as the model is loaded, because a trained file can be replaced."""
    own = [
        *Path(lexassist.__file__).parent.rglob("*.py"),
        *(path for folder in ("models", "resources") for path in shipped(folder).rglob("*") if path.is_file()),
    ]
    # The version alone would miss a rebuilt model or an edited word list.
    files = sorted((str(path), (status := path.stat()).st_size, status.st_mtime_ns) for path in own)
    libraries = sorted({path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")})
    trained = hashlib.sha256(Path(model).read_bytes()).hexdigest() if Path(model).is_file() else ""
    scope = repr((lexassist.__version__, sys.version, files, libraries, model, trained))
    return SealedCache(cache_folder() / "results", hashlib.sha256(scope.encode()).hexdigest())
