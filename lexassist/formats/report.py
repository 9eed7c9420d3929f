"""The changes to a document as one HTML page that needs nothing else."""

from collections.abc import Sequence
from html import escape

from lexassist.formats.changes import Change

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark; }}
body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }}
table {{ border-collapse: collapse; width: 100%; }}
th, td {{ border-bottom: 1px solid #8886; padding: .5rem; text-align: left; vertical-align: top; }}
td {{ overflow-wrap: break-word; }}
del {{ background: #e5484d40; }}
ins {{ background: #30a46c40; }}
</style>
</head>
<body>
<h1>{title}</h1>
<p>{count}</p>
<table>
<thead><tr><th>Before</th><th>After</th><th>Sentence</th><th>Reason</th></tr></thead>
<tbody>
{rows}
</tbody>
</table>
</body>
</html>
"""


def html_report(name: str, changes: Sequence[Change]) -> str:
    count = "1 change" if len(changes) == 1 else f"{len(changes) or 'No'} changes"
    return _PAGE.format(title=escape(f"Changes to {name}"), count=count, rows="\n".join(map(_row, changes)))


def _row(change: Change) -> str:
    before, after = (escape(side).replace("\n", "¶<br>") for side in (change.before, change.after))
    left, right = change.sentence[: change.offset], change.sentence[change.offset + len(change.after) :]
    sentence = f"{escape(left)}<mark>{escape(change.after)}</mark>{escape(right)}"
    cells = [f"<del>{before}</del>", f"<ins>{after}</ins>", sentence, escape(change.reason or "Edited by hand")]
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
