"""Opening a folder, or following a file's includes."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from lexassist.errors import InputError
from lexassist.formats.document import Document
from lexassist.formats.known import SUFFIXES, is_foreign, is_package
from lexassist.formats.latex.includes import Include
from lexassist.formats.latex.syntax import LATEX, find_includes
from lexassist.formats.limits import MAX_PROJECT_FILES, MAX_TEXT
from lexassist.formats.markdown.includes import markdown_includes
from lexassist.formats.markdown.syntax import MARKDOWN
from lexassist.formats.opening import open_document
from lexassist.formats.project.listing import files_of
from lexassist.formats.project.work import Project, is_latex, share_macros, start_of_body

# What LaTeX includes that holds no prose: drawings, styles and its own output.
_NOT_PROSE = (".tikz", ".pgf", ".pdf_tex", ".eps_tex", ".pdf_t", ".sty", ".cls", ".def", ".cfg", ".bbl", ".ind", ".gls")
_MAIN_FILE = re.compile(r"^[^%\n]*\\documentclass(?![^\n]*\{(?:subfiles|standalone)\})", re.MULTILINE)
_FOLDER_MACRO = re.compile(r"\\(?:(?:re)?newcommand\*?|def)\s*\{?(\\[A-Za-z]+)\}?\s*\{([\w./ -]+)\}")
_MACRO_USE = re.compile(r"(\\[A-Za-z]+)(?:\{\}|\s*)")


def open_project(path: Path | str, *, format: str | None = None, encoding: str | None = None) -> Project:
    """A folder's documents, or a file with all that it includes.

    `format` and `encoding` are as for `open_document`, and hold for every text file.
    """
    opener = _Opener(Project(Path(path), format=format, encoding=encoding))
    return opener.open_folder() if os.path.isdir(path) else opener.open_file()  # noqa: PTH112 (never raises)


class _Including(NamedTuple):
    """A file whose includes are being followed. They count from `base`, which LaTeX takes from the main file."""

    path: Path
    base: Path
    format: str
    includes: Iterator[tuple[Include, int, bool]]  # each with its line, and whether it is in the preamble


class _Opener:
    def __init__(self, project: Project) -> None:
        self._project, self._format, self._encoding = project, project.format, project.encoding
        self._opened: dict[Path, Document | None] = {}  # by resolved path; None if it could not be opened
        self._placed: set[Path] = set()
        self._folder_macros: dict[str, str] = {}
        self._characters = 0

    def open_file(self) -> Project:
        path = self._project.path
        self._opened[_real(path)] = document = open_document(path, format=self._format, encoding=self._encoding)
        self._add_with_includes(path, document)
        return self._finished()

    def open_folder(self) -> Project:
        folder, found = self._project.path, []
        for path in files_of(folder, lambda error: self._problem(f"Cannot open {error.filename}: {error.strerror}.")):
            suffix = path.suffix.lower()
            if suffix not in SUFFIXES and (is_foreign(suffix) or not self._format):
                self._project.notes.append(f"{path} is left out: LexAssist does not read {suffix} files.")
            elif document := self._open(path, None if is_package(suffix) else self._format):
                found.append((path, document))
        if not found:
            causes = " ".join([*self._project.problems, *self._project.notes][:3])
            raise InputError(f"{folder} holds no document that LexAssist can read. {causes}".strip())
        main_first = sorted(found, key=lambda pair: not _is_main(pair[1]))
        for path, document in main_first:
            if _real(path) not in self._placed:
                self._add_with_includes(path, document)
        return self._finished()

    def _add_with_includes(self, path: Path, document: Document) -> None:
        stack = [self._add(path, document, path.parent)]
        while stack:
            step = next(stack[-1].includes, None)
            if step is None:
                stack.pop()
            elif included := self._follow(stack, *step):
                stack.append(included)

    def _add(self, path: Path, document: Document, base: Path) -> _Including:
        self._project.documents[path] = document
        self._placed.add(_real(path))
        if is_latex(document):
            self._folder_macros |= _FOLDER_MACRO.findall(document.text)
        return _Including(path, base, document.format, _includes_with_lines(document))

    def _follow(self, stack: list[_Including], include: Include, line: int, in_preamble: bool) -> _Including | None:
        """The included file, if it is new to the work."""
        including, place = stack[-1], f"{stack[-1].path}:{line}"
        folder, name = (self._expanded(part) for part in (include.folder or "", include.name))
        is_file = partial(_is_local_file, home=stack[0].base)
        bases: tuple[Path, ...] = (including.base, including.path.parent, stack[0].base, stack[0].base.parent)
        suffixes = (".tex", "") if including.format == LATEX.name else ("",)
        if including.format == MARKDOWN.name and name.startswith("/") and not is_file(Path(name)):
            bases, name = (stack[0].base, *stack[0].base.absolute().parents), name[1:]  # from the project's root
        candidates = ((base / folder, base / folder / (name + suffix)) for base in bases for suffix in suffixes)
        base, path = next((pair for pair in candidates if is_file(pair[1])), (None, None))
        if path is None or base is None:
            if not include.is_optional and not name.endswith(_NOT_PROSE):
                # The preamble may include a file of the TeX installation.
                lines = self._project.notes if in_preamble else self._project.problems
                lines.append(f"{place}: the included file “{Path(folder, name).as_posix()}” is missing.")
            return None
        tidy = Path(os.path.normpath(path))
        path, real = tidy if _real(tidy) == _real(path) else path, _real(path)
        if real in self._placed:
            if any(_real(outer.path) == real for outer in stack):
                self._problem(f"{place}: including {path} is circular, because that file leads here.")
            return None
        document = None if path.suffix.lower() in _NOT_PROSE else self._open(path, including.format)
        return self._add(path, document, including.base if include.folder is None else base) if document else None

    def _expanded(self, name: str) -> str:
        return _MACRO_USE.sub(lambda use: self._folder_macros.get(use[1], use[0]), name)

    def _open(self, path: Path, format: str | None) -> Document | None:
        real = _real(path)
        if real not in self._opened:
            self._opened[real] = None
            try:
                if os.path.exists(path) and not path.is_file():  # noqa: PTH110 (a pipe would never end)
                    raise InputError(f"Cannot open {path}: it is not an ordinary file.")
                self._opened[real] = document = open_document(path, format=format, encoding=self._encoding)
                self._characters += len(document.text)
            except InputError as error:
                self._problem(str(error))
        if len(self._opened) > MAX_PROJECT_FILES or self._characters > MAX_TEXT:
            limits = f"{MAX_PROJECT_FILES:,} files or {MAX_TEXT:,} characters"
            raise InputError(f"{self._project.path} is over the limit of {limits} for a project. Name a part of it.")
        return self._opened[real]

    def _problem(self, line: str) -> None:
        self._project.problems.append(line)

    def _finished(self) -> Project:
        share_macros(self._project.documents.values())
        return self._project


def is_on_another_computer(path: PurePath, home: PurePath) -> bool:
    """Windows signs in to any computer that a path names, such as `//host/share` or `/??/UNC/host/share`."""
    return "??" in path.parts or (len(path.drive) > len("C:") and path.drive.casefold() != home.drive.casefold())


def _is_local_file(path: Path, home: Path) -> bool:
    return not is_on_another_computer(path, home) and os.path.isfile(path)  # noqa: PTH113 (never raises)


def _is_main(document: Document) -> bool:
    return bool(_MAIN_FILE.search(document.text) if is_latex(document) else _includes_of(document))


def _includes_of(document: Document) -> list[Include]:
    """Markdown also includes code and data, which are left out."""
    if document.format == MARKDOWN.name:
        return [each for each in markdown_includes(document.text) if each.name.lower().endswith(MARKDOWN.suffixes)]
    return find_includes(document.text) if is_latex(document) else []


def _includes_with_lines(document: Document) -> Iterator[tuple[Include, int, bool]]:
    text, line, position, body = document.text, 1, 0, start_of_body(document)
    for include in _includes_of(document):
        line, position = line + text.count("\n", position, include.offset), include.offset
        yield include, line, include.offset < body


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `Path.resolve`, it takes a loop of links
