"""Filling many blanks jointly against filling each alone, on corpus documents that no model saw."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lexassist.engine.joint.choose_together import Blanks
from lexassist.engine.joint.solver import choose_jointly
from lexassist.engine.model_interface import Models
from lexassist.engine.models import load_models
from lexassist.evaluation.table import Row, Table, percent
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.tokens import Choice
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_counts import WordCounts
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.choice_tasks import Dictionary, candidate_for, synonym_set
from lexassist.training.data.corpus import CorpusDocument, read_corpus
from lexassist.training.significance import mcnemar

_SENTENCES = 40  # from the start of each document
_METHOD = (
    "Accuracy of `light` on the first 40 sentences of test documents, with tags and parses as written. No blanked word"
    " is in any sentence or in the document's counts. p is McNemar's exact test."
)


def many_gaps(data: Path, progress: Progress = silent) -> Table:
    documents, models = read_corpus(data, "test"), load_models("light")
    variants = {"Shared first sense": (first_sense_set, 1.0), "All synonyms": (synonym_set, 0.5)}
    rows = [
        {"candidates": name, "blanked": f"{share:.0%}", **compare(models, documents, dictionary, share, progress)}
        for name, (dictionary, share) in variants.items()
    ]
    return Table("Many blanks: jointly and one by one", rows, _METHOD)


def first_sense_set(lemma: str, pos: str) -> tuple[str, ...]:
    """The words whose first sense is this word's. Each has the same set, so a set does not betray its answer."""
    lexicon = load_lexicon()
    members = [member for sense in lexicon.senses(lemma, pos)[:1] for member in lexicon.members(sense.synset)]
    words = {member.lemma for member in members if member.rank == 1 and member.lemma.isalpha()}
    return tuple(sorted(words)) if lemma in words else ()


def compare(
    models: Models, documents: list[CorpusDocument], dictionary: Dictionary, share: float, progress: Progress = silent
) -> Row:
    results: list[tuple[bool, bool]] = []
    for document in tracked(documents, progress, "Filling blanks"):
        results += _outcomes(models, document, dictionary, share)
    alone, jointly = np.array(results, bool).reshape(-1, 2).T
    accuracies = {"one by one": percent(alone), "jointly": percent(jointly)}
    return {"blanks": len(alone), **accuracies, "p": mcnemar(alone, jointly)}


def _outcomes(
    models: Models, document: CorpusDocument, dictionary: Dictionary, share: float
) -> Iterator[tuple[bool, bool]]:
    """For each blank, whether it is filled correctly alone and jointly."""
    sentences = document.sentences()[:_SENTENCES]
    random, choices, lines, answers = np.random.default_rng(0), [], [], []
    for line, sentence in enumerate(sentences):
        for gap in content_gaps(sentence):
            lemmas = dictionary(gap.lemma, gap.pos)
            if len(lemmas) > 1 and random.random() < share:
                choices.append(Choice(gap, tuple(candidate_for(lemma, gap.tag) for lemma in lemmas)))
                lines.append(line)
                answers.append(lemmas.index(gap.lemma))
    if choices:
        blanks = Blanks(models, choices, lines, WordCounts.of(" ".join(sentence.text for sentence in sentences)))
        for first, last, answer in zip(blanks.alone, choose_jointly(blanks), answers, strict=True):
            yield first.argmax() == answer, last.argmax() == answer
