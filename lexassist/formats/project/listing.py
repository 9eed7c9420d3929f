"""The files of a folder that belong to a work, in the order of their names."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from lexassist.formats.known import SUFFIXES

# Documents that are worth naming if they are left out, unlike the code, data and pictures beside a manuscript.
_UNREAD_DOCUMENTS = {".rst", ".org", ".typ", ".mdx", ".adoc", ".asciidoc", ".lyx", ".doc", ".rtf", ".fodt", ".pages"}
_UNREAD_DOCUMENTS |= {".html", ".htm", ".ipynb"}
_GENERATED_FOLDER = re.compile(
    r"_?(?:build|_book|_site|_output|_freeze|_extensions|_minted.*|out|dist|node_modules|__pycache__|site-packages"
    r"|venv|renv|latex\.out|backups?|.+_cache|.+\.egg-info|__MACOSX|(?:build|cmake-build)[-_].+|svg-inkscape)",
    re.IGNORECASE,
)
_GENERATED_FILE = re.compile(
    r"[~#].*|Backup of .*|.*[._ -](?:bak|backup|orig|autosaved?|concordance)\.\w+|.*\.(?:knit|utf8|old)\.\w+"
    r"|.*(?:conflicted copy|\.sync-conflict-).*|(?:requirements.*|CMakeLists|robots)\.txt",
    re.IGNORECASE,
)
_RENDERED_FROM = (".rmd", ".rmarkdown", ".qmd", ".rnw")
_MARKDOWN_OR_LATEX = (".md", ".tex")


def files_of(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Its documents, read or unread, without hidden, built and backup files. Links to folders are skipped."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        paths = [Path(parent, name) for name in sorted(names, key=_natural_order)]
        sources = {path.stem for path in paths if path.suffix.lower() in _RENDERED_FROM}
        built = {f"{stem}_files" for stem in sources} | ({"site"} if "mkdocs.yml" in names else set())
        kept = (name for name in folders if name not in built and not _GENERATED_FOLDER.fullmatch(name))
        folders[:] = sorted((name for name in kept if not is_passed_over(Path(parent, name))), key=_natural_order)
        sources_of_pages = {path.stem for path in paths if path.suffix.lower() in _MARKDOWN_OR_LATEX}
        for path in paths:
            suffix = path.suffix.lower()
            is_rendered = path.stem in sources and suffix not in _RENDERED_FROM
            is_rendered |= path.stem in sources_of_pages and suffix == ".html"
            is_document = suffix in SUFFIXES or suffix in _UNREAD_DOCUMENTS
            if is_document and not (is_rendered or _GENERATED_FILE.fullmatch(path.name) or is_passed_over(path)):
                yield path


def is_passed_over(path: Path) -> bool:
    """Whether it is hidden, or is a junction: Windows' link to a folder, which `os.walk` would follow."""
    try:
        attributes = getattr(path.lstat(), "st_file_attributes", 0)  # Windows
    except OSError:
        attributes = 0
    return path.name.startswith(".") or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN) or path.is_junction()


def _natural_order(name: str) -> list[str | int]:
    """Chapter 2 comes before chapter 10."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", name.casefold()))]
