"""Starting the engine. Its libraries take seconds to import, so they are imported here, on a background thread."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexassist.errors import Cancelled, LexAssistError
from lexassist.session.configuration import ModelChoice, WordPreferences
from lexassist.session.installation import results_cache
from lexassist.session.jobs import describe
from lexassist.text.progress import Progress

if TYPE_CHECKING:
    from lexassist.engine.assistant import Assistant

FALLBACK_MODEL = "light"


@dataclass(frozen=True)
class LoadedModel:
    """What is running. If that is not the chosen model, `megabytes` must be downloaded or there is a `problem`."""

    model: str
    has_definitions: bool
    megabytes: int = 0
    problem: str = ""
    base: str = FALLBACK_MODEL  # the model for training to build on


def load_assistant(choice: ModelChoice, progress: Progress) -> tuple[Assistant, LoadedModel]:
    """The chosen model if it works with no large download, and otherwise the light one."""
    from lexassist.engine.models import ENCODER_MEGABYTES, needs_download
    from lexassist.language.words.definitions import has_definitions

    megabytes, problem = 0, ""
    if choice.model != FALLBACK_MODEL:
        try:
            if not needs_download(choice.model, choice.encoder_folder):
                assistant = _with_cache(choice, progress)
                base = FALLBACK_MODEL if needs_download("full") else "full"
                return assistant, LoadedModel(choice.model, has_definitions(), base=base)
            megabytes = ENCODER_MEGABYTES
        except Cancelled:
            raise
        except Exception as error:
            problem = describe(error)
    return _with_cache(ModelChoice(FALLBACK_MODEL), progress), LoadedModel(
        FALLBACK_MODEL, has_definitions(), megabytes, problem
    )


def _with_cache(choice: ModelChoice, progress: Progress) -> Assistant:
    from lexassist.engine.assistant import Assistant

    assistant = Assistant(choice.model, encoder_folder=choice.encoder_folder, progress=progress)
    assistant.results_cache = results_cache(choice.model)
    return assistant


def apply_word_preferences(assistant: Assistant, words: WordPreferences) -> str:
    """Returns why the glossary cannot be used, if it cannot; the analysis then goes on without it."""
    from lexassist.language.glossary.csv_format import read_glossary
    from lexassist.language.words.dialect import Dialect

    assistant.dialect = Dialect(words.dialect) if words.dialect else None
    try:
        assistant.glossary = read_glossary(words.glossary) if words.glossary else None
    except LexAssistError as error:
        assistant.glossary = None
        return str(error)
    return ""


def download_encoder(choice: ModelChoice, progress: Progress) -> None:
    from lexassist.engine.models import download

    download(choice.model, progress, choice.encoder_folder)


def download_definitions(progress: Progress) -> None:
    from lexassist.language.words import definitions

    definitions.download_definitions(progress)


def warm_up(assistant: Assistant) -> None:
    """The engine reads some tables on first use. Have that done before the writer's first click."""
    analysis = assistant.analyse("We saw the big houses and teh boats.")
    analysis.finish()
    analysis.findings()
    analysis.suggest(12, 12)
