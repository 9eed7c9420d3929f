"""Every table that `lexassist evaluate` can make. A new one is a function and a line here."""

from collections.abc import Callable
from pathlib import Path

from lexassist.text.progress import Progress
from lexassist.training import (
    choice_tables,
    fit_tables,
    gap_tables,
    mark_tables,
    own_writing_tables,
    relatives_tables,
    search_tables,
    substitution_tables,
)
from lexassist.training.tables import Table

TABLES: dict[str, Callable[[Path, Progress], Table]] = {
    "quality": substitution_tables.quality,
    "sources": substitution_tables.sources,
    "ablation": substitution_tables.ablation,
    "calibration": substitution_tables.calibration,
    "fit": mark_tables.full_fit,
    "marks": mark_tables.marks,
    "plain": mark_tables.plain_words,
    "sample-words": choice_tables.sample_words,
    "all-words": choice_tables.all_words,
    "treebank": choice_tables.treebank,
    "light-fit": fit_tables.light_fit,
    "parse-leak": fit_tables.parse_leak,
    "coverage": relatives_tables.coverage,
    "relatives": relatives_tables.relatives,
    "relatives-settings": relatives_tables.relatives_settings,
    "relatives-growth": relatives_tables.relatives_growth,
    "own-writing": own_writing_tables.own_writing,
    "many-gaps": gap_tables.many_gaps,
    "find": search_tables.find_by_meaning,
}
