"""How often the kind of text is guessed right, on held-out texts cut to several lengths."""

from collections import Counter, defaultdict
from pathlib import Path

from lexassist.engine.document.genre import load_genre_model
from lexassist.evaluation.table import Row, Table, percent
from lexassist.text.progress import Progress, silent
from lexassist.training.data.genres import read_genre_texts

_LENGTHS = {"first 30 words": 30, "first 100 words": 100, "whole text": None}
_METHOD = (
    "The percentage of held-out texts whose kind is guessed right. The corpus is labelled by source, and its held-out"
    " fiction is other parts of the novels that were trained on. The drafts are model-written and model-labelled."
)


def kind_of_text(data: Path, progress: Progress = silent) -> Table:
    model, groups = load_genre_model(), defaultdict(list)
    for text in read_genre_texts(data):
        if text.is_held_out:
            groups[text.source, text.genre].append(text.words)
    rows: list[Row] = []
    for (source, genre), texts in sorted(groups.items()):
        right = {
            name: percent([model.guess(Counter(words[:length])) is genre for words in texts])
            for name, length in _LENGTHS.items()
        }
        rows.append({"texts": f"{source}, {genre}", "count": len(texts), **right})
    return Table("Kind of text", rows, _METHOD)
