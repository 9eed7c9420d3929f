"""The part of the writer's preferences that the engine needs."""

from dataclasses import dataclass
from pathlib import Path

from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import FindingKind
from lexassist.storage.settings import Settings


@dataclass(frozen=True)
class ModelChoice:
    """A change of `attempt` makes the worker load the same model again."""

    model: str
    encoder_folder: Path | None = None
    attempt: int = 0


@dataclass(frozen=True)
class WordPreferences:
    """A change of `glossary_version` makes the worker read the same glossary file again."""

    dialect: str = ""
    glossary: Path | None = None
    glossary_version: int = 0


@dataclass(frozen=True)
class Configuration:
    model: ModelChoice
    words: WordPreferences = WordPreferences()
    options: CheckOptions = CheckOptions()

    @classmethod
    def of(cls, settings: Settings, *, attempt: int = 0, glossary_version: int = 0) -> Configuration:
        kinds = frozenset(kind for kind in FindingKind if kind not in settings.hidden_kinds)
        return cls(
            ModelChoice(settings.model, Path(settings.encoder_folder) if settings.encoder_folder else None, attempt),
            WordPreferences(settings.dialect, Path(settings.glossary) if settings.glossary else None, glossary_version),
            CheckOptions(Level(settings.level), kinds, settings.skip_quotes),
        )
