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
# Any adverb in -ly is grammatical here, so the counts need not show it.
_OPEN_TO_LY = frozenset(
    {Place.OPENING, Place.BEFORE_VERB, Place.AFTER_VERB, Place.BEFORE_ADJECTIVE, Place.BEFORE_ADVERB}
)
_OPEN_TO_PHRASES = frozenset({Place.OPENING, Place.AFTER_VERB, Place.AS_PREDICATE, Place.AFTER_NOUN})
_INSIDE_PREDICATES = frozenset({Place.BEFORE_PHRASE, Place.BEFORE_ADJECTIVE})
_IMPERSONAL = {Place.BEFORE_INFINITIVE: Place.IMPERSONAL_INFINITIVE, Place.BEFORE_CLAUSE: Place.IMPERSONAL_CLAUSE}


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


def adverb_fits(gap: Gap, lemma: str) -> bool:
    place = written_place(gap)
    if place is Place.ELSEWHERE:
        return True
    first, _, last = lemma.rpartition(" ")
    if first:
        is_graded_adverb = " " not in first and first not in word_set("prepositions") and _is_ly(last)
        return is_graded_adverb or _phrase_fits(lemma, place)
    opens_clauses = place_share(lemma, "r", Place.OPENING) > 0.15
    if (_is_ly(lemma) and place in _OPEN_TO_LY) or (place in _INSIDE_PREDICATES and opens_clauses):
        return True
    if times_seen(lemma, "r") < (60 if _is_ly(lemma) else _LITTLE_KNOWN):
        return place is not (Place.AS_PREDICATE if _is_ly(lemma) else Place.BEFORE_COMPARATIVE)
    needed = min(_USUAL_SHARE * (2 if place is Place.BEFORE_VERB else 1), place_share(gap.lemma, "r", place) / 2)
    return place_share(lemma, "r", place) >= max(needed, 0.003)


def adjective_fits(gap: Gap, lemma: str) -> bool:
    """Few adjectives serve as a noun or take a clause. The caller checks infinitives."""
    place = written_place(gap)
    if place_share(gap.lemma, "a", place) < _USUAL_SHARE:
        return True
    if place is Place.AS_NOUN:
        return _is_little_known(lemma, "a") or place_share(lemma, "a", place) >= 0.002
    if place is Place.BEFORE_CLAUSE:
        return _has_own_subject(lemma, place) or (_is_little_known(lemma, "a") and lemma.endswith("ed"))
    if place is Place.IMPERSONAL_CLAUSE:
        return times_seen(lemma, "a") < 100 or place_share(lemma, "a", place) >= 0.002
    return True


def takes_infinitive(gap: Gap, adjective: str) -> bool:
    """Whether it takes the same kind of infinitive as the written word: active ("likely to win") or "hard to beat"."""
    place = Place.BEFORE_INFINITIVE
    if _is_active_verb(adjective):
        return False
    if _has_own_subject(gap.lemma, place):
        return _has_own_subject(adjective, place) or (_is_little_known(adjective, "a") and adjective.endswith("ed"))
    share = place_share(adjective, "a", place) + place_share(adjective, "a", _IMPERSONAL[place])
    return share >= 0.005 or _is_little_known(adjective, "a") or place_share(gap.lemma, "a", place) < _USUAL_SHARE


def verb_fits(gap: Gap, lemma: str) -> bool:
    """Few verbs come between a quotation and its speaker, or take a clause or a gerund after an object."""
    place = written_place(gap)
    if place is Place.ELSEWHERE or place_share(gap.lemma, "v", place) < 0.01:
        return True
    is_inverted = gap.after.tag in ("NNP", "DT", "PRP$")
    if place is Place.QUOTING and not (is_inverted and gap.before.text == '"'):
        return True
    if place in (Place.QUOTING, Place.IMPERSONAL_CLAUSE):
        return times_seen(lemma, "v") < 40 or load_usage().of(lemma, "v")[place] > 0
    is_marked = place is Place.PREVENTING and lemma.endswith(" from")
    is_possible = _is_little_known(lemma, "v") and " " not in lemma
    return is_marked or is_possible or place_share(lemma, "v", place) >= 0.004


def _is_active_verb(participle: str) -> bool:
    """Whether the infinitives counted after it follow a past tense, as in "wanted to go"."""
    verb = load_usage().of(lemma_of(participle, "v"), "v")
    is_adjective = load_usage().of(participle, "a")[Pattern.INFINITIVE] > verb[Pattern.INFINITIVE] * 0.05
    return participle.endswith("ed") and verb[Pattern.INFINITIVE] > verb[Pattern.OBJECT_INFINITIVE] and not is_adjective


def _has_own_subject(adjective: str, place: Place) -> bool:
    """Whether it takes an infinitive or a clause, mostly with a subject other than a dummy "it"."""
    share = place_share(adjective, "a", place)
    as_predicate = 1 - place_share(adjective, "a", Place.BEFORE_NOUN)
    return share >= _USUAL_SHARE * as_predicate and share > place_share(adjective, "a", _IMPERSONAL[place]) * 1.5


def _is_ly(adverb: str) -> bool:
    return adverb.endswith("ly") and adverb not in ("only", "early", "daily")


def _phrase_fits(phrase: str, place: Place) -> bool:
    """A phrase goes at either end of its clause. Only the listed short ones go inside: "in fact", "a bit"."""
    if phrase in word_set("light_adverbials"):
        return True
    if phrase in word_set("degree_adverbials"):
        return place is not Place.OPENING
    return place in _OPEN_TO_PHRASES
