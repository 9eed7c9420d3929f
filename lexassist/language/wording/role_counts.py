"""Whether the corpus shows a candidate in the place where the written word stands."""

from functools import lru_cache

from lexassist.language.parsing.clause_roles import Place, place_of, times_seen
from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import tag_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.usage import load_usage
from lexassist.language.words.word_lists import word_set

_LITTLE_KNOWN = 15
_AT_HOME = 0.02
# Any adverb in -ly is grammatical here, so the counts need not show it.
_OPEN_TO_LY = frozenset(
    {Place.OPENING, Place.BEFORE_VERB, Place.AFTER_VERB, Place.BEFORE_ADJECTIVE, Place.BEFORE_ADVERB}
)
_OPEN_TO_PHRASES = frozenset({Place.OPENING, Place.AFTER_VERB, Place.AS_PREDICATE, Place.AFTER_NOUN})
_INSIDE_PREDICATES = frozenset({Place.BEFORE_PHRASE, Place.BEFORE_ADJECTIVE})
_IMPERSONAL = {Place.BEFORE_INFINITIVE: Place.IMPERSONAL_INFINITIVE, Place.BEFORE_CLAUSE: Place.IMPERSONAL_CLAUSE}


def place_share(lemma: str, pos: str, place: Place) -> float:
    """A single use counts for little."""
    return max(0, load_usage().of(lemma, pos)[place] - 0.5) / (times_seen(lemma, pos) + 1)


def is_little_known(lemma: str, pos: str) -> bool:
    return times_seen(lemma, pos) < _LITTLE_KNOWN


def is_seldom(lemma: str, pos: str, rivals: str, share: float) -> bool:
    """Whether a word is nearly always of the rival classes, whatever the dictionary allows: "thus", a resin."""
    return times_seen(lemma, pos) + 1 < share * sum(times_seen(lemma, other) for other in rivals)


@lru_cache(256)
def written_place(gap: Gap) -> Place:
    """The gap's place, unless the written word is itself a stranger there, which points to a wrong parse."""
    place = place_of(gap.sentence, gap.first, gap.stop, gap.head, gap.pos)
    personal = place_share(gap.lemma, "a", Place.BEFORE_INFINITIVE)
    if place is Place.IMPERSONAL_INFINITIVE and personal > place_share(gap.lemma, "a", place) * 8:
        return Place.BEFORE_INFINITIVE  # "it is likely to rain"
    is_stranger = times_seen(gap.lemma, gap.pos) > 200 and place_share(gap.lemma, gap.pos, place) < 0.003
    return Place.ELSEWHERE if is_stranger else place


def adverb_can_stand(gap: Gap, lemma: str) -> bool:
    place = written_place(gap)
    if place is Place.ELSEWHERE:
        return True
    first, _, last = lemma.rpartition(" ")
    if first:
        return _phrase_can_stand(lemma, place) or (" " not in first and not _is_prepositional(lemma) and _is_ly(last))
    if (_is_ly(lemma) and place in _OPEN_TO_LY) or (place in _INSIDE_PREDICATES and _opens_clauses(lemma)):
        return True
    if times_seen(lemma, "r") < (60 if _is_ly(lemma) else _LITTLE_KNOWN):
        return place is not (Place.AS_PREDICATE if _is_ly(lemma) else Place.BEFORE_COMPARATIVE)
    needed = min(_AT_HOME * (2 if place is Place.BEFORE_VERB else 1), place_share(gap.lemma, "r", place) / 2)
    return place_share(lemma, "r", place) >= max(needed, 0.003)


def adjective_can_stand(gap: Gap, lemma: str) -> bool:
    """Few adjectives stand for a noun or take a clause. An infinitive is left to the caller."""
    place = written_place(gap)
    if place_share(gap.lemma, "a", place) < _AT_HOME:
        return True
    if place is Place.AS_NOUN:
        return is_little_known(lemma, "a") or place_share(lemma, "a", place) >= 0.002
    if place is Place.BEFORE_CLAUSE:
        return _has_own_subject(lemma, place) or (is_little_known(lemma, "a") and lemma.endswith("ed"))
    if place is Place.IMPERSONAL_CLAUSE:
        return times_seen(lemma, "a") < 100 or place_share(lemma, "a", place) >= 0.002
    return True


def takes_infinitive(gap: Gap, adjective: str) -> bool:
    """Whether it takes the infinitive as the written word does: "likely to win", or else "hard to beat"."""
    place = Place.BEFORE_INFINITIVE
    if _is_active_verb(adjective):
        return False
    if _has_own_subject(gap.lemma, place):
        return _has_own_subject(adjective, place) or (is_little_known(adjective, "a") and adjective.endswith("ed"))
    share = place_share(adjective, "a", place) + place_share(adjective, "a", _IMPERSONAL[place])
    return share >= 0.005 or is_little_known(adjective, "a") or place_share(gap.lemma, "a", place) < _AT_HOME


def verb_can_stand(gap: Gap, lemma: str) -> bool:
    """Few verbs come between a quotation and its speaker, or take a clause or a gerund after an object."""
    place = written_place(gap)
    if place is Place.ELSEWHERE or place_share(gap.lemma, "v", place) < 0.01:
        return True
    is_inverted = tag_at(gap.sentence, gap.stop) in ("NNP", "DT", "PRP$")
    if place is Place.QUOTING and not (is_inverted and gap.sentence.tokens[gap.first - 1].text == '"'):
        return True
    if place in (Place.QUOTING, Place.IMPERSONAL_CLAUSE):
        return times_seen(lemma, "v") < 40 or load_usage().of(lemma, "v")[place] > 0
    is_marked = place is Place.PREVENTING and lemma.endswith(" from")
    is_possible = is_little_known(lemma, "v") and " " not in lemma
    return is_marked or is_possible or place_share(lemma, "v", place) >= 0.004


def _is_active_verb(participle: str) -> bool:
    """Whether the infinitives counted after it follow a past tense, as in "wanted to go"."""
    verb = load_usage().of(lemma_of(participle, "v"), "v")
    is_adjective = load_usage().of(participle, "a")[Pattern.INFINITIVE] > verb[Pattern.INFINITIVE] * 0.05
    return participle.endswith("ed") and verb[Pattern.INFINITIVE] > verb[Pattern.OBJECT_INFINITIVE] and not is_adjective


def _has_own_subject(adjective: str, place: Place) -> bool:
    """Whether it takes an infinitive or a clause, and mostly with a subject other than an empty "it"."""
    share = place_share(adjective, "a", place)
    as_predicate = 1 - place_share(adjective, "a", Place.BEFORE_NOUN)
    return share >= _AT_HOME * as_predicate and share > place_share(adjective, "a", _IMPERSONAL[place]) * 1.5


def _opens_clauses(adverb: str) -> bool:
    return place_share(adverb, "r", Place.OPENING) > 0.15


def _is_ly(adverb: str) -> bool:
    return adverb.endswith("ly") and adverb not in ("only", "early", "daily")


def _is_prepositional(phrase: str) -> bool:
    return phrase.partition(" ")[0] in word_set("prepositions")


def _phrase_can_stand(phrase: str, place: Place) -> bool:
    """A phrase goes at either end of its clause. Only the light ones go inside: "in fact", "a bit", "more and more"."""
    if phrase in word_set("light_adverbials"):
        return True
    if phrase in word_set("degree_adverbials"):
        return place is not Place.OPENING
    return place in _OPEN_TO_PHRASES
