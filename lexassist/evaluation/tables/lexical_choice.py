"""The lexical-choice paper's experiments: its baselines and its three models, in four folds split by document."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, LexicalFeature
from lexassist.engine.fit.features import document, frequency, grammar, neighbours, preference
from lexassist.engine.fit.features.neighbours import window_pairs
from lexassist.engine.fit.weights import row_pos
from lexassist.evaluation.table import Row, Table, percent
from lexassist.language.corpus.counts import Counts
from lexassist.language.corpus.slots import VERB
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.choice_tasks import (
    MAPPINGS,
    Dictionary,
    Task,
    draw_task,
    edmonds_set,
    is_correct,
    synonym_set,
)
from lexassist.training.data.corpus import CorpusDocument, read_corpus
from lexassist.training.data.documents import Documents, load_documents
from lexassist.training.models.fit_weights import FeatureRows, fit_weights
from lexassist.training.resources.counts import WINDOW_MINIMUMS, FoldCounts
from lexassist.training.significance import mcnemar

_FOLDS = 4
_GAPS = 120_000  # about as many as the paper's all-words task had
# Each model has the features of those before it.
_MODELS = {
    "Base": (frequency.FAMILY, preference.FAMILY, neighbours.FAMILY),
    "+Doc": (document.FAMILY,),
    "+Doc+Syn": (grammar.FAMILY,),
}
_METHOD = "Accuracy in four folds split by document; p is McNemar's exact test against the row above."


def sample_words(data: Path, progress: Progress = silent) -> Table:
    documents = load_documents(read_corpus(data), progress)
    return Table("Sample words: Edmonds' seven sets", _compare_systems(documents, edmonds_set, progress), _METHOD)


def all_words(data: Path, progress: Progress = silent) -> Table:
    documents = load_documents(read_corpus(data), progress)
    return Table("All words: WordNet synonyms", _compare_systems(documents, synonym_set, progress), _METHOD)


def treebank(data: Path, progress: Progress = silent) -> Table:
    from nltk.corpus import treebank_raw

    title = "All words on NLTK's Penn Treebank sample"
    try:
        articles = {name: treebank_raw.raw(name).replace(".START", "").strip() for name in treebank_raw.fileids()}
    except LookupError:
        return Table(title, [], "The sample is not installed. Set NLTK_DATA to a folder that holds it.")
    documents = load_documents([CorpusDocument(name, "news", text) for name, text in articles.items()], progress)
    return Table(title, _compare_systems(documents, synonym_set, progress), f"{_METHOD} Tags and parses are spaCy's.")


def _compare_systems(
    documents: Documents, dictionary: Dictionary, progress: Progress = silent, seed: int = 0
) -> list[Row]:
    text, folds = documents.text, documents.per_token(documents.random_folds(_FOLDS, seed))
    fold_counts = FoldCounts(text, folds, WINDOW_MINIMUMS, progress)
    tasks = {name: draw_task(documents, dictionary, tags[text.tag], _GAPS, seed) for name, tags in MAPPINGS.items()}
    rows: list[Row] = []
    for mapping, task in tasks.items():
        results: dict[str, Array] = {}
        for fold in tracked(range(_FOLDS), progress, f"Testing mapping {mapping}"):
            for system, right in _test_fold(task, folds[task.tokens], fold, fold_counts):
                results.setdefault(system, np.zeros(len(task), bool))[folds[task.tokens] == fold] = right
        verbs = task.pos == VERB
        for (system, right), above in zip(results.items(), [None, *results.values()], strict=False):
            accuracies: Row = {"nouns and adjectives": percent(right[~verbs]), "all": percent(right)}
            p = None if above is None else mcnemar(above, right)
            rows.append({"mapping": mapping, "system": system, "gaps": len(task), **accuracies, "p": p})
    return rows


def baselines(batch: Batch) -> dict[str, Array]:
    """Each row's score by each unsupervised method. The more frequent word wins a tie."""
    rows, _, seen, expected = (column[batch.shared(window_pairs).seen > 0] for column in batch.shared(window_pairs))
    frequency = batch.lemma_counts[1].astype(float)
    tie_break = 1e-6 * np.log1p(frequency)
    return {
        "Most frequent": frequency,
        "Edmonds' t-score": batch.total(rows, (seen - expected) / np.sqrt(seen)) + tie_break,
        "Inkpen's PMI": batch.total(rows, np.log2(seen / expected)) + tie_break,
    }


def _test_fold(task: Task, folds: Array, tested: int, fold_counts: FoldCounts) -> Iterator[tuple[str, Array]]:
    """Which of a fold's gaps each system gets right. No gap's counts come from its own fold or the tested one."""
    others = set(range(_FOLDS)) - {tested}
    test = task.select(folds == tested)
    training = [_measure(part, fold_counts.counts(others - {f})) for f in others if (part := task.select(folds == f))]
    if not test or not training:
        return
    batch = test.batch(fold_counts.counts(others))
    for system, scores in baselines(batch).items():
        yield system, is_correct(scores, batch.sizes, test.answers)
    for system, features in _features(batch).items():
        weights = fit_weights([examples[system] for examples in training])
        yield system, is_correct(weights.score(features, row_pos(batch)), batch.sizes, test.answers)


def _measure(task: Task, counts: Counts) -> dict[str, FeatureRows]:
    batch = task.batch(counts)
    return {system: FeatureRows.of(task, batch, features) for system, features in _features(batch).items()}


def _features(batch: Batch) -> dict[str, list[DenseFeature | LexicalFeature]]:
    added = ([feature for family in families for feature in family.table_1(batch)] for families in _MODELS.values())
    return dict(zip(_MODELS, accumulate(added), strict=True))
