"""How well the sweep finds wrong and weak words, and how well fit chooses."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

from lexassist.engine.assistant import Assistant
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import Finding, FindingKind
from lexassist.engine.suggest.choose import choice_scores
from lexassist.evaluation.table import Row, Table, percent
from lexassist.evaluation.tables.substitution import cached_assistant
from lexassist.language.parsing.tokens import Gap
from lexassist.text.progress import Progress, tracked
from lexassist.text.spans import Span
from lexassist.training.data.choice_tasks import draw_questions, edmonds_set, synonym_set
from lexassist.training.data.corpus import CorpusDocument, read_corpus
from lexassist.training.data.doubt_texts import excerpt
from lexassist.training.data.labelled import labelled_rows
from lexassist.training.models.plain import read_essays, with_plain_model

_PROSE_WORDS, _GAPS, _FOLDS = 14_000, 1000, 4
_ESSAY_STEP, _BANDS = 4, (0, 10, 30, 50, 70, 90, 97, 101)
_ERRORS = frozenset({FindingKind.SPELLING, FindingKind.DOUBTFUL, FindingKind.MISSING, FindingKind.EXTRA})


def _unseen(data: Path) -> list[CorpusDocument]:
    return [document for document in read_corpus(data) if document.role == "test"]


def marks(data: Path, progress: Progress) -> Table:
    rows: list[Row] = []
    generator = random.Random(0)
    prose = ["\n\n".join(excerpt(one, _PROSE_WORDS // len(_unseen(data)), generator)) for one in _unseen(data)]
    words = sum(len(text.split()) for text in prose)
    for model in ("full", "light"):
        assistant = cached_assistant(model)
        for level in tracked((Level.QUIET, Level.NORMAL), progress, f"Marks, {model}"):
            kinds = Counter(found.kind for text in prose for found in assistant.check(text, CheckOptions(level), top=0))
            rates = {"errors": sum(kinds[kind] for kind in _ERRORS), "all kinds": kinds.total()}
            rows.append(
                {"model": model, "level": level, **_learners(assistant, labelled_rows(data, "learner_dev"), level)}
                | {f"edited prose: {name}": round(1000 * count / words, 1) for name, count in rates.items()}
            )
    note = f"Caught and fixed are percentages; the rest, marks in 1,000 words. The edited prose has {words:,} words."
    return Table("Marks", rows, note)


def confidence(data: Path, progress: Progress) -> Table:
    """Each word's stated confidence, beside whether the essay's teacher left the word alone."""
    essays, rows = labelled_rows(data, "essays_dev")[::_ESSAY_STEP], list[Row]()
    for model in ("full", "light"):
        pairs = [pair for essay in tracked(essays, progress, model) for pair in _stated(cached_assistant(model), essay)]
        for low, high in pairwise(_BANDS):
            if band := [(stated, is_right) for stated, is_right in pairs if low <= 100 * stated < high]:
                mean, right = fmean(stated for stated, _ in band), percent([is_right for _, is_right in band])
                figures = {"words": len(band), "stated": round(100 * mean, 1), "right": right}
                rows.append({"model": model, "confidence": f"{low} to {min(high, 100)}", **figures})
    return Table("Confidence", rows, f"The words of {len(essays)} learners' essays that the model can judge.")


def _stated(assistant: Assistant, essay: dict[str, Any]) -> Iterator[tuple[float, bool]]:
    changed = [Span(edit["start"], edit["end"]) for edit in essay["edits"] if edit["start"] < edit["end"]]
    analysis = assistant.analyse(essay["text"])
    analysis.finish()
    for passage, context in analysis.contexts():
        for gap in (Gap.of_token(one, n) for one in context.sentences for n in range(len(one.tokens))):
            if gap.word.isalpha() and (stated := context.doubts.confidence(gap)) is not None:
                yield stated, not any(map(passage.place(gap.span, gap.sentence).overlaps, changed))


def _learners(assistant: Assistant, rows: Sequence[dict[str, Any]], level: Level) -> Row:
    caught, fixed, others = [], [], 0
    for row in rows:
        findings = assistant.check(row["text"], CheckOptions(level, _ERRORS), top=3)
        here = [finding for finding in findings if finding.span.overlaps(Span(row["start"], row["end"]))]
        caught.append(bool(here))
        fixed.append(any(_offers(finding, row["forms"]) for finding in here))
        others += len(findings) - len(here)
    words = sum(len(row["text"].split()) - 1 for row in rows)
    return {"caught": percent(caught), "fixed in 3": percent(fixed), "other marks": round(1000 * others / words, 1)}


def _offers(finding: Finding, forms: Sequence[str]) -> bool:
    return not {suggestion.text.lower() for suggestion in finding.suggestions}.isdisjoint(map(str.lower, forms))


def plain_words(data: Path, progress: Progress) -> Table:
    rows: list[Row] = []
    for model in ("full", "light"):
        essays = read_essays(cached_assistant(model), labelled_rows(data, "sws_dev"))
        marked = right = 0
        for fold in range(_FOLDS):
            others = [essay for number, essay in enumerate(essays) if number % _FOLDS != fold]
            assistant = Assistant(with_plain_model(cached_assistant(model).models, others))
            for essay in essays[fold::_FOLDS]:
                votes = {Span(target["start"], target["end"]): [*target["votes"]] for target in essay.row["targets"]}
                findings = assistant.check(essay.row["text"], CheckOptions(Level.THOROUGH), top=1)
                marked += len(findings)
                right += sum(_offers(finding, votes.get(finding.span, [])) for finding in findings)
            progress(f"Plain words, {model}", fold + 1, _FOLDS)
        wanted = sum(len(essay.row["targets"]) for essay in essays)
        figures = {"precision": right / marked, "recall": right / wanted, "F0.5": 1.25 * right / (marked + wanted / 4)}
        rows.append({"model": model, **{name: round(100 * value, 1) for name, value in figures.items()}})
    return Table(
        "Words worth improving", rows, f"Smart Word Suggestions dev, end to end at `thorough`, in {_FOLDS} folds."
    )


def full_fit(data: Path, progress: Progress) -> Table:
    rows: list[Row] = []
    for task, dictionary in {"all words": synonym_set, "Edmonds' sets": edmonds_set}.items():
        right: dict[str, list[bool]] = {"most frequent": [], "light": [], "full": []}
        for choice, answer, words in (questions := [*draw_questions(_unseen(data), dictionary, _GAPS)]):
            for model in ("light", "full"):
                models, sentence = cached_assistant(model).models, choice.gap.sentence
                scores = choice_scores(models, choice, " " * sentence.start + sentence.text, words)
                right[model].append(bool(scores.argmax() == answer))
            counts = [models.fit.counts.lemma(candidate.lemma) for candidate in choice.candidates]
            right["most frequent"].append(counts.index(max(counts)) == answer)
            progress(f"Choosing, {task}", len(right["full"]), len(questions))
        rows.append({"task": task, "gaps": len(questions), **{name: percent(own) for name, own in right.items()}})
    return Table("Fit on unseen documents", rows, "The share of gaps in which the word written comes first.")
