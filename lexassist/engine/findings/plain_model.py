"""The model behind `plain`: a max-ent choice between keeping a correct word and replacing it with each rival.

It is fitted on Smart Word Suggestions, where people picked the words worth improving and proposed better ones.
"""

from collections.abc import Mapping

import numpy as np

from lexassist.engine.doubt.rivals import RivalFit
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.features import people, thesaurus
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array

# Counts from the labelled set, by key: "a" occurred, "a>" was replaced, "a>b" was replaced by b, ">b" was proposed.
Tallies = Mapping[str, int]


def plain_features(models: Models, gap: Gap, comparison: RivalFit, tallies: Tallies) -> Values:
    """Row 0 is the written word. The "yours" features are 0 on all other rows, and the "rival" features on row 0."""
    lemma, rivals, fit = to_us(gap.lemma), comparison.rivals, comparison.fit
    lemmas = [candidate.lemma for candidate in rivals.candidates]
    channel = rivals.signals

    def column(table: Mapping[str, float]) -> Array:
        return np.array([table.get(other, 0) for other in lemmas])

    listings, votes = thesaurus.tables(lemma, gap.pos), people.tables(models.votes, lemma, gap.pos)
    in_context = fit - 2 * np.array([zipf(candidate.form) for candidate in rivals.candidates])
    of_rival = {
        **{name: channel[name] for name in ("synonym", "near in meaning", "more common")},
        "is a synonym": channel["synonym"] > 0,
        "lists it": np.sqrt(column(listings["lists it"])),
        "listed beside it": np.log1p(column(listings["listed beside it"])),
        "chosen": np.sqrt(column(votes["chosen"])),
        "chosen for its neighbours": np.sqrt(column(votes["for its neighbours"])),
        "fit against yours": fit - fit[0],
        "fit among the rivals": fit - np.logaddexp.reduce(fit[1:]),
        "context among the rivals": in_context - in_context[1:].max(),
        "letters": np.array([len(other) for other in lemmas]),
        "a phrase": np.array([" " in other for other in lemmas]),
        "proposed for it": np.log1p([tallies.get(f"{lemma}>{other}", 0) for other in lemmas]),
        "proposed for any": np.log1p([tallies.get(f">{other}", 0) for other in lemmas]),
    }
    of_written = {
        "as written": 1,
        "common": zipf(lemma),
        "noun": gap.pos == "n",
        "verb": gap.pos == "v",
        "adjective": gap.pos == "a",
        "be or have": lemma in ("be", "have"),
        "modifies a noun": gap.sentence.tokens[gap.head].dep == "compound",
        "repeated": sum(token.lemma == gap.lemma for token in gap.sentence.tokens) > 1,
        "opens the sentence": gap.first == 0,
        "often improved": (tallies.get(f"{lemma}>", 0) + 1) / (tallies.get(lemma, 0) + 2.5),
    }
    is_written = np.arange(len(lemmas)) == 0
    values = {f"rival: {name}": values * ~is_written for name, values in of_rival.items()}
    return values | {f"yours: {name}": value * is_written for name, value in of_written.items()}


def plain_chances(models: Models, gap: Gap, comparison: RivalFit) -> Array:
    """The probability that a reader would keep the word, and then that they would put each rival in its place."""
    scores = models.scorers["plain"].scores(plain_features(models, gap, comparison, models.settings["tallies"]))
    return softmax(scores)
