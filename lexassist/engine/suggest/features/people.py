"""How often people, asked to replace the written word in other sentences, chose a candidate."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.language.corpus.votes import Votes
from lexassist.language.words.thesaurus import listed


@lru_cache(200)
def tables(votes: Votes, lemma: str, pos: str) -> dict[str, dict[str, float]]:
    """For each feature, each lemma's share of the votes. Shares are smoothed towards 0 where votes are few."""

    def shares(word: str, pos: str = pos) -> dict[str, float]:
        asked = votes.asked(word, pos) + 1
        return {other: vote / asked for other, vote in votes.chosen(word, pos).items()}

    chosen = shares(lemma)
    reverse = {word: vote / (votes.asked(word, pos) + 1) for word, vote in votes.chosen_for(lemma, pos).items()}
    near = {word: 0.2 * weight for word, weight in listed(lemma, pos).items()} | reverse | chosen
    onward: dict[str, float] = defaultdict(float)
    for word in sorted(near, key=near.__getitem__, reverse=True)[:12]:
        for further, share in shares(word).items():
            onward[further] += near[word] * share
    other_classes = {word: share for other in "nvar" if other != pos for word, share in shares(lemma, other).items()}
    if " " in lemma:  # people were asked about a phrasal verb's first word
        other_classes = shares(lemma.split()[0])
    return {"chosen": chosen, "the reverse": reverse, "for its neighbours": onward, "in another class": other_classes}


def _values(pool: CandidatePool) -> Values:
    votes, (lemma, pos) = pool.query.models.votes, pool.query.headword
    values = {name: np.sqrt(pool.lookup(table)) for name, table in tables(votes, lemma, pos).items()}
    never = values["chosen"] == 0
    return values | {
        "never chosen": never * np.log1p(votes.asked(lemma, pos)),
        "chosen at all": ~never,
        "a popular substitute": np.log1p([len(votes.chosen_for(other, pos)) for other in pool.lemmas]),
    }


def _evidence(pool: CandidatePool, row: int) -> str:
    votes, (lemma, pos), other = pool.query.models.votes, pool.query.headword, pool.lemmas[row]
    if vote := votes.chosen(lemma, pos).get(other):
        share = max(vote / votes.asked(lemma, pos), 0.01)
        return f"Asked to replace “{lemma}” in other sentences, people gave “{other}” {share:.0%} of their votes."
    if other in votes.chosen_for(lemma, pos):
        return f"People have chosen “{lemma}” to replace “{other}”."
    if votes.asked(lemma, pos):
        return f"Nobody who was asked to replace “{lemma}” chose “{other}”."
    return f"Nobody was asked about “{lemma}”, so choices for similar words count instead."


FAMILY = SubstitutionFamily("people", Topic.PEOPLE, _values, _evidence)
