"""Find by meaning against WordNet expansion, on CoInCo documents that the models measured here never saw."""

import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.joint.find import LEAST_ACCEPTANCE, related_words
from lexassist.engine.joint.sense_filter import is_other_sense
from lexassist.engine.model_interface import Models
from lexassist.engine.models import load_models
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.substitution import acceptance_by_lemma
from lexassist.evaluation.table import Row, Table, percent
from lexassist.language.words.dialect import to_us
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_counts import words_of
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.labelled import LabelledItem, read_items, sample_per_word
from lexassist.training.models.substitution import with_substitution
from lexassist.training.resources.votes import count_votes

_SAMPLE = 1200
_METHOD = (
    "The queries are all the substitutes that people gave in the held-out documents. A word is relevant to a query if"
    " somebody gave the query for it there. A query's own forms are left out. Every system knows the part of speech."
    " The votes and the substitution weights of `light` are made again without those documents."
)


def find_by_meaning(data: Path, progress: Progress = silent) -> Table:
    coinco, twsi, swords = (read_items(data, name) for name in ("coinco_train", "twsi_train", "swords_dev"))
    held_out = [item for item in coinco if _is_held_out(item)]
    unseen = {_letters(item) for item in held_out}
    judged = [item for item in swords if _letters(item) not in unseen]  # Swords was drawn from CoInCo's texts
    training = [item for item in coinco if not _is_held_out(item)]
    sample, voted = sample_per_word(training, 5)[:_SAMPLE], training + twsi
    models = with_substitution(load_models("light"), voted, sample, judged, progress, _SAMPLE // 2)
    return Table("Find by meaning", compare(replace(models, votes=count_votes(voted)), held_out, progress), _METHOD)


def _letters(item: LabelledItem) -> str:
    return "".join(words_of(item.site.gap.sentence.text))


def _is_held_out(item: LabelledItem) -> bool:
    return zlib.crc32(item.source.encode()) % 3 == 2


def compare(models: Models, items: Sequence[LabelledItem], progress: Progress = silent) -> list[Row]:
    queries, lexicon = {word for item in items for word in item.labels}, load_lexicon()
    found: dict[str, list[bool]] = defaultdict(list)  # whether each match is relevant
    ranked: list[tuple[float, bool]] = []
    relevant = 0
    for item in tracked(items, progress, "Searching"):
        query = Query(item.site.gap, TrackedCounts(item.manuscript.words), models)
        lemma, pos = query.headword
        relevant += len(item.labels.keys() - {lemma})
        first = [member.lemma for sense in lexicon.senses(lemma, pos)[:1] for member in lexicon.members(sense.synset)]
        for system, words in {"WordNet synonyms": lexicon.synonyms(lemma, pos), "WordNet, first sense": first}.items():
            found[system] += [word in item.labels for word in {*map(to_us, words)} & queries - {lemma}]
        for sought, chance in acceptance_by_lemma(query).items():
            if sought in queries and lemma in related_words(models.votes, sought, pos):
                found["Find by meaning, no sense test"] += [sought in item.labels] * (chance >= LEAST_ACCEPTANCE)
                if not is_other_sense(models.vectors, query.gap, sought):
                    ranked.append((chance, sought in item.labels))
    found["Find by meaning"] = [right for chance, right in ranked if chance >= LEAST_ACCEPTANCE]
    best_first = [right for _, right in sorted(ranked, key=lambda match: -match[0])]
    cut = bisect_left([0, *accumulate(best_first)], sum(found["WordNet synonyms"]))
    found["Find by meaning, cut at WordNet's recall"] = best_first[:cut]
    return [
        {"system": name, "matches": len(own), "precision": percent(own), "recall": round(100 * sum(own) / relevant, 2)}
        for name, own in found.items()
    ]
