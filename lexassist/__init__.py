"""LexAssist: alternatives for a word, ranked for its sentence and document, offline."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis as Analysis
    from lexassist.engine.assistant import Assistant as Assistant
    from lexassist.engine.options import CheckOptions as CheckOptions
    from lexassist.engine.options import Level as Level
    from lexassist.engine.options import RankOptions as RankOptions
    from lexassist.engine.results import FindingKind as FindingKind
    from lexassist.errors import LexAssistError as LexAssistError
    from lexassist.formats import open_document as open_document
    from lexassist.formats import open_project as open_project
    from lexassist.language.glossary.csv_format import read_glossary as read_glossary
    from lexassist.text.edits import apply_edits as apply_edits

__version__ = "0.2.0"

# Imported on first use, so that `lexassist --help` and the editor's window do not wait for the engine.
_PUBLIC = {
    "Analysis": "engine.analysis",
    "Assistant": "engine.assistant",
    "CheckOptions": "engine.options",
    "FindingKind": "engine.results",
    "Level": "engine.options",
    "LexAssistError": "errors",
    "RankOptions": "engine.options",
    "apply_edits": "text.edits",
    "open_document": "formats",
    "open_project": "formats",
    "read_glossary": "language.glossary.csv_format",
}


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'lexassist' has no attribute {name!r}")
    return getattr(import_module(f"lexassist.{_PUBLIC[name]}"), name)
