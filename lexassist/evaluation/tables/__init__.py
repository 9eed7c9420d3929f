"""Every table that `lexassist evaluate` can make. A new one is a function and a line here."""

from collections.abc import Callable
from pathlib import Path

from lexassist.evaluation.table import Table
from lexassist.evaluation.tables import (
    find,
    genre,
    lexical_choice,
    light_fit,
    many_gaps,
    marks,
    own_writing,
    relatives,
    substitution,
)
from lexassist.text.progress import Progress

TABLES: dict[str, Callable[[Path, Progress], Table]] = {
    "quality": substitution.quality,
    "sources": substitution.sources,
    "ablation": substitution.ablation,
    "calibration": substitution.calibration,
    "fit": marks.full_fit,
    "marks": marks.marks,
    "confidence": marks.confidence,
    "plain": marks.plain_words,
    "sample-words": lexical_choice.sample_words,
    "all-words": lexical_choice.all_words,
    "treebank": lexical_choice.treebank,
    "light-fit": light_fit.light_fit,
    "parse-leak": light_fit.parse_leak,
    "coverage": relatives.coverage,
    "relatives": relatives.relatives,
    "relatives-weights": relatives.relatives_weights,
    "relatives-settings": relatives.relatives_settings,
    "relatives-growth": relatives.relatives_growth,
    "own-writing": own_writing.own_writing,
    "many-gaps": many_gaps.many_gaps,
    "genre": genre.kind_of_text,
    "find": find.find_by_meaning,
}
