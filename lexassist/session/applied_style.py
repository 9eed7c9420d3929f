"""Giving an analysis its document's own kind of text and glossary, on the worker's thread."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lexassist.engine.options import Genre
from lexassist.errors import LexAssistError
from lexassist.storage.marks import DocumentStyle

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis
    from lexassist.language.glossary.entries import Glossary


class AppliedStyle:
    """`guess` is the kind of text as it was last guessed. It is held, so that typing never changes it."""

    def __init__(self) -> None:
        self.guess = Genre.GENERAL
        self.glossary_problem = ""
        self._guess_number: int | None = None
        self._glossary: Glossary | None = None
        self._glossary_read: tuple[str | None, int] = (None, 0)  # its path, and when it was modified

    def apply(self, analysis: Analysis, style: DocumentStyle, guess_number: int) -> None:
        """A change of `guess_number` asks for a new guess. A glossary is read again if its file has changed."""
        if guess_number != self._guess_number:
            self.guess, self._guess_number = analysis.guessed_genre, guess_number
        modified = 0
        with suppress(OSError, ValueError):  # reading it reports the cause
            modified = Path(style.glossary).stat().st_mtime_ns if style.glossary else 0
        if (style.glossary, modified) != self._glossary_read or self.glossary_problem:
            self._glossary_read = style.glossary, modified
            self._read_glossary(style.glossary)
        analysis.genre, analysis.glossary = Genre(style.genre or self.guess), self._glossary

    def _read_glossary(self, path: str | None) -> None:
        from lexassist.language.glossary.csv_format import read_glossary
        from lexassist.language.glossary.entries import NO_GLOSSARY

        self._glossary, self.glossary_problem = None if path is None else NO_GLOSSARY, ""
        try:
            self._glossary = read_glossary(Path(path)) if path else self._glossary
        except LexAssistError as error:
            self.glossary_problem = str(error)
