"""The folders that LexAssist reads and writes."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("lexassist", appauthor=False)


def _under_home(name: str, default: Path) -> Path:
    home = os.environ.get("LEXASSIST_HOME")
    return Path(home).expanduser() / name if home else default


def settings_folder() -> Path:
    return _under_home("settings", _PLATFORM.user_config_path)


def data_folder() -> Path:
    """Marks, ignore lists and recovery files."""
    return _under_home("data", _PLATFORM.user_data_path)


def downloads_folder() -> Path:
    return _under_home("models", _PLATFORM.user_data_path / "models")


def cache_folder() -> Path:
    return _under_home("cache", _PLATFORM.user_cache_path)


def library_file(distribution: str, relative: str) -> Path:
    """A data file of an installed library, found without importing the library."""
    from importlib import metadata

    return Path(str(metadata.distribution(distribution).locate_file(f"{distribution}/{relative}")))


def shipped(relative: str) -> Path:
    """`docs/credits.md`, or a path under `resources/` or `models/`: in a checkout, or else where the wheel put them."""
    root = Path(__file__).parents[2]
    return (root if (root / "pyproject.toml").exists() else root / "lexassist_data") / relative
