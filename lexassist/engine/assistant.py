"""The engine's public API, which the editor, the servers and the command line all use."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path

from lexassist.engine.analysis import Analysis
from lexassist.engine.by_file import findings_by_file, matches_by_file
from lexassist.engine.joint.choose_together import Blank, fill_blanks
from lexassist.engine.model_interface import Models
from lexassist.engine.models import load_models
from lexassist.engine.options import CheckOptions, Genre, Level, RankOptions
from lexassist.engine.results import Finding, Match, Ranking, Suggestion
from lexassist.engine.suggest.choose import choose
from lexassist.engine.suggest.preferences import HouseStyle
from lexassist.errors import InputError, skipping_faults
from lexassist.formats import Project, plain_prose
from lexassist.language.glossary.entries import NO_GLOSSARY, Glossary
from lexassist.language.parsing.tagger import Tagger
from lexassist.language.parsing.tagger_files import has_tagger
from lexassist.language.words.dialect import Dialect
from lexassist.storage.sealed_cache import SealedCache
from lexassist.text.progress import Progress, silent
from lexassist.text.prose import Prose
from lexassist.text.spans import Span


class Assistant:
    """Loads a model, and downloads what it lacks. Use it from one thread.

    A `text` is plain text, or the `prose()` of a document. `glossary`, `dialect` and `genre` may be assigned at any
    time. With no dialect, each document's own spelling is followed, and with no genre, its kind of text is guessed.
    """

    def __init__(
        self,
        model: str | Path | Models = "full",
        *,
        glossary: Glossary | None = None,
        dialect: str | None = None,
        genre: str | None = None,
        encoder_folder: Path | None = None,
        progress: Progress = silent,
    ) -> None:
        self.glossary, self.dialect, self.genre = glossary, dialect, genre
        self._house_style()  # refuses an unknown dialect or genre before the models load
        # spaCy loads in Python, and the models mostly outside it. Downloads stay on the caller's thread.
        with ThreadPoolExecutor(1, "lexassist-tagger") as beside:
            loading = beside.submit(Tagger) if has_tagger() else None
            self.models = model if isinstance(model, Models) else load_models(model, progress, encoder_folder)
        self._tagger = loading.result() if loading else Tagger(progress)
        self.model = self.models.name
        self.results_cache: SealedCache | None = None  # for `analyse`; it must be the one for these models
        self._latest = self.analyse("")
        self._latest_text: str | Prose | None = ""

    def analyse(self, text: str | Prose) -> Analysis:
        """A separate analysis, for a document that will be edited or asked about many times."""
        analysis = Analysis(self._tagger, self.models, self._house_style, self.results_cache)
        analysis.update(_prose(text))
        return analysis

    def suggest(self, text: str | Prose, start: int, end: int, options: RankOptions = RankOptions()) -> Ranking:
        """The ranked list for the word or phrase from `start` up to `end`."""
        return self._analysis_of(text).suggest(start, end, options)

    def choose(self, text: str | Prose, start: int, end: int, candidates: Sequence[str]) -> list[float]:
        """The probability, by fit, that each candidate belongs in the gap."""
        manuscript = self._analysis_of(text).manuscript
        return choose(self.models, manuscript, Span(start, end), candidates)

    def choose_together(
        self, text: str | Prose, blanks: Sequence[Blank], progress: Progress = silent
    ) -> list[list[float]]:
        """`choose` for several (start, end, candidates) at once. No blank is judged by what is written in another."""
        return fill_blanks(self.models, self._analysis_of(text).manuscript, blanks, progress)

    def check(
        self, text: str | Prose, options: CheckOptions = CheckOptions(), top: int = 10, progress: Progress = silent
    ) -> list[Finding]:
        """The findings, each with its first `top` suggestions."""
        analysis = self._analysis_of(text)
        analysis.finish(progress, options)
        findings = analysis.findings(options)
        ranking = RankOptions(top=top, level=options.level, details=False)
        for index, finding in enumerate(findings if top else ()):
            # A glossary may mark a symbol or a long phrase, which has no list.
            with skipping_faults(finding.start), suppress(InputError):
                findings[index] = replace(finding, suggestions=analysis.suggestions(finding.span, ranking))
            if len(findings) > 20:
                progress("Ranking suggestions", index + 1, len(findings))
        return findings

    def improve(
        self,
        text: str | Prose,
        spans: Iterable[tuple[int, int]],
        progress: Progress = silent,
        level: Level = Level.NORMAL,
    ) -> list[Suggestion]:
        """Replacements for the spans, chosen jointly. They are in order and do not overlap, and a span may get none."""
        return self._analysis_of(text).improve(spans, progress, level)

    def find(self, word: str, text: str | Prose, progress: Progress = silent) -> list[Match]:
        """The word's own forms, and other words where they are used in its meaning, in order."""
        return self._analysis_of(text).find(word, progress)

    def check_project(
        self, project: Project, options: CheckOptions = CheckOptions(), top: int = 10, progress: Progress = silent
    ) -> dict[Path, list[Finding]]:
        """`check` for each file of a work, judged with all the others. Offsets count in each file's own text."""
        joined = project.joined()
        findings = findings_by_file(joined, self.check(joined.prose, options, top, progress))
        return dict(zip(project.documents, findings, strict=True))

    def find_in_project(self, word: str, project: Project, progress: Progress = silent) -> dict[Path, list[Match]]:
        """`find` for each file of a work."""
        joined = project.joined()
        matches = matches_by_file(joined, self.find(word, joined.prose, progress))
        return dict(zip(project.documents, matches, strict=True))

    def with_models(self, models: Models) -> Assistant:
        """A copy that uses other models, such as ones being fitted or compared."""
        other = copy(self)
        other.results_cache = None
        other.models, other._latest_text = models, ""
        other._latest = other.analyse("")
        return other

    def _analysis_of(self, text: str | Prose) -> Analysis:
        """The analysis that all calls share, updated to this text. Unchanged paragraphs keep their results."""
        if text != self._latest_text:
            self._latest_text = None
            self._latest.update(_prose(text), is_edit=False)
            self._latest_text = text
        return self._latest

    def _house_style(self) -> HouseStyle:
        if self.dialect not in (None, *Dialect):
            raise InputError(f"The dialect “{self.dialect}” is neither us nor uk.")
        if self.genre not in (None, *Genre):
            raise InputError(f"The kind of text “{self.genre}” is not one of {', '.join(Genre)}.")
        dialect, genre = Dialect(self.dialect) if self.dialect else None, Genre(self.genre) if self.genre else None
        return HouseStyle(self.glossary or NO_GLOSSARY, dialect, genre)


def _prose(text: str | Prose) -> Prose:
    return plain_prose(text) if isinstance(text, str) else text
