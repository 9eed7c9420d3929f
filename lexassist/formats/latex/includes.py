"""The commands with which one LaTeX file includes another."""

import re
from typing import NamedTuple

_IMPORT = r"(?:sub)?(?:import|inputfrom|includefrom)"
INCLUDE_COMMAND = rf"\\(?:input|include|subfile(?:include)?|InputIfFileExists|SweaveInput|{_IMPORT})(?![A-Za-z@])"
_INCLUDE = re.compile(
    rf"\\{_IMPORT}\*?\s*\{{(?P<folder>[^{{}}]*)\}}\s*\{{(?P<imported>[^{{}}]+)\}}"
    rf'|{INCLUDE_COMMAND}(?:\s*\{{(?P<name>(?:[^{{}}]|\{{[^{{}}]*\}})+)\}}|[ \t]+(?P<bare>"[^"\n]+"|[\w./-]+))'
)


class Include(NamedTuple):
    offset: int  # of the command
    name: str
    folder: str | None = None  # of an `\import`; the included file's own includes count from there
    is_optional: bool = False


def include_at(source: str, offset: int) -> tuple[Include, int] | None:
    """The include whose command starts here, and where it ends."""
    if not (found := _INCLUDE.match(source, offset)):
        return None
    name = re.sub(r"%.*", "", found["imported"] or found["name"] or found["bare"]).strip().replace('"', "")
    return Include(offset, name, found["folder"], found[0].startswith("\\InputIf")), found.end()
