"""What `lexassist train` gains on science papers, from a base model that never saw one."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from lexassist.engine.assistant import Assistant
from lexassist.engine.options import CheckOptions
from lexassist.engine.results import FindingKind
from lexassist.errors import InputError
from lexassist.evaluation.table import Row, Table
from lexassist.language.corpus.tagged_text import IS_WORD
from lexassist.text.progress import Progress, silent, tracked
from lexassist.text.spans import Span
from lexassist.training.adapt import Comparison, adapt
from lexassist.training.data.choice_tasks import draw_task, synonym_set
from lexassist.training.data.corpus import CorpusDocument, read_corpus
from lexassist.training.data.documents import Documents, load_documents
from lexassist.training.data.fit_samples import markable
from lexassist.training.models.lexical_choice import train_light_fit, training_documents
from lexassist.training.significance import mcnemar

_FIELD = "science"
_BASE_GAPS, _TEST_GAPS = 100_000, 30_000
_SIZES = (20_000, 100_000, 1_000_000)
_WRONG_WORDS = CheckOptions(kinds=frozenset({FindingKind.DOUBTFUL, FindingKind.SPELLING}))


def own_writing(data: Path, progress: Progress = silent) -> Table:
    corpus = read_corpus(data)
    in_field = np.array([document.genre == _FIELD for document in corpus if document.role == "train"])
    unseen = [document for document in corpus if document.genre == _FIELD and document.role == "test"]
    if not unseen or not in_field.any() or in_field.all():
        raise InputError(f"This table needs corpus/{_FIELD}.jsonl.gz and another part of the corpus.")
    documents = training_documents(data, progress)
    base = train_light_fit(documents.select(~in_field), _BASE_GAPS, progress=progress)
    papers = load_documents(unseen, progress)
    task = draw_task(papers, synonym_set, markable(papers.text), _TEST_GAPS, seed=0)
    words = sum(len(paper.text.split()) for paper in unseen)
    field = documents.select(in_field)
    models = {0: base} | {size: adapt(_sample(field, size), base, "light", progress)[0] for size in _SIZES}
    light = Assistant("light", progress=progress)
    rows: list[Row] = []
    marks_before: set[tuple[str, Span]] = set()
    for size, model in models.items():
        result = Comparison.of(base, model, task)
        marks = _marks(light.with_models(replace(light.models, fit=model)), unseen, progress)
        marks_before = marks_before if size else marks
        either = [*marks | marks_before]
        marked = (np.array([mark in found for mark in either], bool) for found in (marks_before, marks))
        rows.append(
            {
                "words trained on": size,
                "accuracy": round(100 * result.after, 2),
                "p": result.p,
                "marks per 1,000 words": round(1000 * len(marks) / words, 2),
                "p of marks": mcnemar(*marked),
            }
        )
    note = (
        f"{len(task):,} gaps with WordNet synonyms in {len(unseen)} unseen science papers, of {words:,} words. "
        "The papers are edited prose, so every doubtful or spelling mark (light, normal) counts as false. "
        "Each p is McNemar's test against the base model."
    )
    return Table("Training on your own writing", rows, note)


def _sample(documents: Documents, words: int) -> Documents:
    """A random sample of the documents, with about `words` words in all."""
    sizes = np.add.reduceat(IS_WORD[documents.text.tag], documents.starts, dtype=int)
    order = np.random.default_rng(0).permutation(len(documents))
    return documents.select(np.isin(np.arange(len(documents)), order[: sizes[order].cumsum().searchsorted(words) + 1]))


def _marks(assistant: Assistant, papers: list[CorpusDocument], progress: Progress) -> set[tuple[str, Span]]:
    marks: set[tuple[str, Span]] = set()
    for paper in tracked(papers, progress, "Checking the unseen papers"):
        analysis = assistant.analyse(paper.text)
        analysis.finish(silent)
        marks.update((paper.name, finding.span) for finding in analysis.findings(_WRONG_WORDS))
    return marks
