"""The shipped light fit model on documents that it never saw, and how far the parse leaks the answer."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from lexassist.engine.fit.features import FAMILIES
from lexassist.engine.fit.files import load_fit
from lexassist.engine.fit.model import FitModel
from lexassist.evaluation.table import Row, Table, percent
from lexassist.evaluation.tables.lexical_choice import baselines
from lexassist.language.parsing.tokens import Choice, Gap
from lexassist.text.progress import Progress, silent, tracked
from lexassist.text.spans import Span
from lexassist.training.data.choice_tasks import (
    MAPPINGS,
    SampledChoice,
    draw_questions,
    draw_task,
    edmonds_set,
    is_correct,
    synonym_set,
)
from lexassist.training.data.corpus import read_corpus, shared_tagger
from lexassist.training.data.documents import load_documents
from lexassist.training.significance import mcnemar

_GAPS = 40_000
_REPARSED = 2000
_STAND_INS = ("the word written", "a candidate drawn at random", "another candidate")


def light_fit(data: Path, progress: Progress = silent) -> Table:
    model, documents = load_fit(), load_documents(read_corpus(data, "test"), progress)
    rows: dict[str, Row] = {}
    for heading, dictionary in {"all words": synonym_set, "Edmonds' sets": edmonds_set}.items():
        task = draw_task(documents, dictionary, MAPPINGS["A"][documents.text.tag], _GAPS, seed=0)
        batch = task.batch(model.counts)
        scores = model.scores(batch)
        systems = {"Most frequent": baselines(batch)["Most frequent"], "Light fit": scores.sum(axis=1)}
        for column, family in enumerate(FAMILIES):
            systems[f"without {family.name}"] = systems["Light fit"] - scores[:, column]
        for system, totals in systems.items():
            accuracy = percent(is_correct(totals, batch.sizes, task.answers))
            rows.setdefault(system, {"system": system})[f"{heading} ({len(task):,} gaps)"] = accuracy
    note = "Accuracy on the test documents, with mapping A. A family is left out without fitting again."
    return Table("The shipped light fit model", list(rows.values()), note)


def parse_leak(data: Path, progress: Progress = silent) -> Table:
    model, random = load_fit(), np.random.default_rng(0)
    questions = list(draw_questions(read_corpus(data, "test"), synonym_set, _REPARSED))
    results: dict[str, list[bool]] = {name: [] for name in _STAND_INS}
    for question in tracked(questions, progress, "Parsing again"):
        size = len(question.choice.candidates)
        drawn, shift = random.integers([0, 1], size).tolist()
        stand_ins = (question.answer, drawn, (question.answer + shift) % size)
        gaps = {number: _parsed_with(question, number) for number in set(stand_ins)}
        for right, number in zip(results.values(), stand_ins, strict=True):
            right.append(_best(model, question, gaps[number]) == question.answer)
    written = np.array(results[_STAND_INS[0]])
    rows: list[Row] = [
        {"parsed with": name, "gaps": len(right), "accuracy": percent(right), "p": mcnemar(written, np.array(right))}
        for name, right in results.items()
    ]
    note = (
        "Light fit on all-words gaps of the test documents, each sentence parsed again with a stand-in in the gap. "
        "A random candidate tells the parser nothing of the answer; p is McNemar's test against the first row."
    )
    return Table("The parse's leak", rows, note)


def _parsed_with(question: SampledChoice, number: int) -> Gap:
    """The gap, in a fresh parse of its sentence with a candidate written there. The gap's own tag is kept."""
    gap = question.choice.gap
    form = gap.word if number == question.answer else question.choice.candidates[number].form
    form = form[0].upper() + form[1:] if gap.word[0].isupper() else form
    before, after = gap.sentence.text[: gap.span.start], gap.sentence.text[gap.span.end :]
    span = Span(len(before), len(before) + len(form))
    sentence = next(s for s in next(shared_tagger().tag([before + form + after])) if s.start + len(s.text) > span.start)
    inside = [i for i, t in enumerate(sentence.tokens) if span.overlaps(Span(t.start, t.end).shifted(sentence.start))]
    head = inside[0] if gap.pos == "v" else inside[-1]
    return replace(gap, sentence=sentence, first=inside[0], stop=inside[-1] + 1, head=head)


def _best(model: FitModel, question: SampledChoice, gap: Gap) -> int:
    values = model.sentence_values([Choice(gap, question.choice.candidates)])
    values |= model.document_values([question.choice], question.words)
    return int(np.sum([*values.values()], axis=0).argmax())
