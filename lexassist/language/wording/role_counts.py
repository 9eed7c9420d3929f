"""Whether the corpus shows a candidate in the written word's place in the clause."""

from functools import lru_cache

from lexassist.language.parsing.clause_roles import Place, place_of, times_seen
from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.usage import load_usage
from lexassist.language.words.word_lists import word_set

_LITTLE_KNOWN = 15
_USUAL_SHARE = 0.02
_OPEN_TO_PHRASES = frozenset({Place.OPENING, Place.AFTER_VERB, Place.AS_PREDICATE, Place.AFTER_NOUN, Place.ELSEWHERE})


def place_share(lemma: str, pos: str, place: Place) -> float:
    """The share of a word's uses that are in this place, discounted by half a use."""
    return max(0, load_usage().of(lemma, pos)[place] - 0.5) / (times_seen(lemma, pos) + 1)


def _is_little_known(lemma: str, pos: str) -> bool:
    return times_seen(lemma, pos) < _LITTLE_KNOWN


def is_seldom(lemma: str, pos: str, others: str, share: float) -> bool:
    """Whether a word is nearly always of the `others` classes, whatever WordNet lists: it has "thus" as a noun."""
    return times_seen(lemma, pos) + 1 < share * sum(times_seen(lemma, other) for other in others)


@lru_cache(256)
def written_place(gap: Gap) -> Place:
    """The gap's place, or ELSEWHERE if the written word is itself very rare there, which suggests a wrong parse."""
    place = place_of(gap.sentence, gap.first, gap.stop, gap.head, gap.pos)
    personal = place_share(gap.lemma, "a", Place.BEFORE_INFINITIVE)
    if place is Place.IMPERSONAL_INFINITIVE and personal > place_share(gap.lemma, "a", place) * 8:
        return Place.BEFORE_INFINITIVE  # "it is likely to rain"
    is_rare_there = times_seen(gap.lemma, gap.pos) > 200 and place_share(gap.lemma, gap.pos, place) < 0.003
    return Place.ELSEWHERE if is_rare_there else place


def adverbial_fits(gap: Gap, phrase: str) -> bool:
    """A phrase goes at either end of its clause. Only short ones go inside: "in fact", "a bit", "very slowly"."""
    *before, last = phrase.split(" ")
    is_graded_adverb = len(before) == 1 and before[0] not in word_set("prepositions") and last.endswith("ly")
    if not before or is_graded_adverb or phrase in word_set("light_adverbials"):
        return True
    if phrase in word_set("degree_adverbials"):
        return written_place(gap) is not Place.OPENING
    return written_place(gap) in _OPEN_TO_PHRASES


def adjective_fits(gap: Gap, lemma: str) -> bool:
    """Few adjectives serve as a noun: "the other", but not "the different"."""
    if written_place(gap) is not Place.AS_NOUN or place_share(gap.lemma, "a", Place.AS_NOUN) < _USUAL_SHARE:
        return True
    return _is_little_known(lemma, "a") or place_share(lemma, "a", Place.AS_NOUN) >= 0.002


def takes_infinitive(gap: Gap, adjective: str) -> bool:
    """Whether it takes the same kind of infinitive as the written word: active ("likely to win") or "hard to beat"."""
    place = Place.BEFORE_INFINITIVE
    if _is_active_verb(adjective):
        return False
    if _has_own_subject(gap.lemma):
        return _has_own_subject(adjective) or (_is_little_known(adjective, "a") and adjective.endswith("ed"))
    share = place_share(adjective, "a", place) + place_share(adjective, "a", Place.IMPERSONAL_INFINITIVE)
    return share >= 0.005 or _is_little_known(adjective, "a") or place_share(gap.lemma, "a", place) < _USUAL_SHARE


def verb_fits(gap: Gap, lemma: str) -> bool:
    """Few verbs take a clause or "from" and a gerund after an object: "told her that", "kept us from going"."""
    place = written_place(gap)
    if place not in (Place.TELLING, Place.PREVENTING) or place_share(gap.lemma, "v", place) < 0.01:
        return True
    is_marked = place is Place.PREVENTING and lemma.endswith(" from")
    is_possible = _is_little_known(lemma, "v") and " " not in lemma
    return is_marked or is_possible or place_share(lemma, "v", place) >= 0.004


def _is_active_verb(participle: str) -> bool:
    """Whether the infinitives counted after it follow a past tense, as in "wanted to go"."""
    verb = load_usage().of(lemma_of(participle, "v"), "v")
    is_adjective = load_usage().of(participle, "a")[Pattern.INFINITIVE] > verb[Pattern.INFINITIVE] * 0.05
    return participle.endswith("ed") and verb[Pattern.INFINITIVE] > verb[Pattern.OBJECT_INFINITIVE] and not is_adjective


def _has_own_subject(adjective: str) -> bool:
    """Whether it takes an infinitive, mostly with a subject other than a dummy "it"."""
    share = place_share(adjective, "a", Place.BEFORE_INFINITIVE)
    impersonal = place_share(adjective, "a", Place.IMPERSONAL_INFINITIVE)
    return share >= _USUAL_SHARE * (1 - place_share(adjective, "a", Place.BEFORE_NOUN)) and share > impersonal * 1.5
