"""The editor's preferences, and the window as it was left."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from lexassist.storage.folders import settings_folder
from lexassist.storage.records import RecordFile, expect, expect_strings

FONT_SIZES = range(8, 49)
ZOOM_PERCENTS = range(50, 301, 10)
LEVELS = ("quiet", "normal", "thorough")
_ALLOWED = {
    "level": LEVELS,
    "dialect": ("", "us", "uk"),
    "theme": ("system", "light", "dark"),
    "font_size": FONT_SIZES,
    "zoom": ZOOM_PERCENTS,
}


@dataclass(frozen=True)
class Settings:
    """An empty string leaves the choice to the program. `model` is a model's name or the path of a trained one."""

    level: str = "normal"
    hidden_kinds: tuple[str, ...] = ()
    skip_quotes: bool = False
    dialect: str = ""
    glossary: str = ""
    model: str = "full"
    encoder_folder: str = ""
    author: str = ""  # the name on tracked changes
    theme: str = "system"
    font_family: str = ""
    font_size: int = 13
    zoom: int = 100
    serving: bool = False
    tour_seen: bool = False
    definitions_declined: bool = False
    recent_files: tuple[str, ...] = ()
    window_geometry: str = ""
    panel_width: int = 440
    panel_shown: bool = True


def _parse(fields: dict[str, Any]) -> Settings:
    values: dict[str, Any] = {}
    for name, default in asdict(Settings()).items():
        if name in fields:
            value = expect_strings(fields[name]) if isinstance(default, tuple) else expect(fields[name], type(default))
            if name in _ALLOWED and value not in _ALLOWED[name]:
                raise ValueError(f"{value!r} is no {name}")
            values[name] = value
    return Settings(**values)


def _file() -> RecordFile[Settings]:
    return RecordFile(settings_folder() / "settings.json", "settings", _parse)


def load_settings() -> Settings:
    return _file().read() or Settings()


def change_settings(change: Callable[[Settings], Settings]) -> None:
    """Change the settings on disk, which other windows share."""
    _file().update(lambda stored: asdict(change(stored or Settings())))


def save_settings(settings: Settings) -> None:
    change_settings(lambda _: settings)
