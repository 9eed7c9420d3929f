"""The sources of candidate substitutes."""

from collections.abc import Callable, Iterable, Mapping
from heapq import nlargest

from lexassist.engine.suggest.admissible import is_admissible
from lexassist.engine.suggest.features import people, thesaurus
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.whole_phrase import free_phrase
from lexassist.language.parsing.phrases import phrase_alternatives
from lexassist.language.parsing.tokens import Candidate, Gap
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import inflect, lemma_of
from lexassist.language.words.thesaurus import listed
from lexassist.language.words.wordnet_links import links

_FROM_SUBSTITUTER = 30


def _best(table: Mapping[str, float], limit: int) -> list[str]:
    return nlargest(limit, table, key=table.__getitem__)


def _is_listed(query: Query) -> bool:
    """Whether the thesaurus covers the word. If so, fewer WordNet relatives and vector neighbours are needed."""
    return len(listed(*query.headword)) > 3


def _wordnet(query: Query) -> list[str]:
    strongest = links(*query.headword).strongest
    return nlargest(14 if _is_listed(query) else 40, strongest, key=lambda lemma: strongest[lemma][0])


def _thesaurus(query: Query) -> list[str]:
    tables = thesaurus.tables(*query.headword)
    nearby = [*_best(tables["lists it"], 15), *_best(tables["listed beside it"], 12), *_best(tables["two steps"], 12)]
    return [*tables["listed"], *nearby, *phrase_alternatives(query.gap.lemma)]


def _people(query: Query) -> list[str]:
    tables = people.tables(query.models.votes, *query.headword)
    limits = {"chosen": 30, "the reverse": 8, "for its neighbours": 10, "in another class": 4}
    return [lemma for name, limit in limits.items() for lemma in _best(tables[name], limit)]


def _vectors(query: Query) -> list[str]:
    lemma, pos = query.headword
    nearest = query.models.vectors.neighbours(lemma)[: 7 if _is_listed(query) else None]
    return [lemma_of(word, pos) for word in nearest]


def _phrase_head(query: Query) -> list[str]:
    """For a phrase that no list has, its head and the head's substitutes."""
    phrase = free_phrase(query.gap)
    return [phrase.head, *listed(phrase.head, query.gap.pos)] if phrase else []


def _substituter(query: Query) -> list[str]:
    words = [*query.substitutes.prediction.likeliest][:_FROM_SUBSTITUTER] if query.substitutes else []
    lemmas = (lemma_of(word, query.gap.pos) for word in words)
    return [lemma for lemma in lemmas if len(lemma) > 1 and lemma in query.models.vectors]


SOURCES: dict[str, Callable[[Query], list[str]]] = {
    "WordNet": _wordnet,
    "thesaurus": _thesaurus,
    "people's choices": _people,
    "vectors": _vectors,
    "a phrase's head": _phrase_head,
    "substituter": _substituter,
}


def _has_no_synonyms(gap: Gap) -> bool:
    """A pronoun, an article, or a contraction, for which one word would lose the "not" or the subject."""
    later = gap.sentence.tokens[gap.first + 1 : gap.stop]
    is_contracted = any("'" in token.text[:2] and token.tag != "POS" for token in later)
    return is_contracted or gap.tag in ("PRP", "PRP$") or gap.lemma in ("a", "an", "the")


def gather(query: Query, wanted: Iterable[str] = ()) -> CandidatePool:
    """The admissible candidates of every source, after the lemmas in `wanted`."""
    lemma, pos = query.headword
    found = dict.fromkeys(to_us(other) for source in SOURCES.values() for other in source(query))
    if _has_no_synonyms(query.gap):
        found = {}
    lemmas = dict.fromkeys([*wanted, *(other for other in found if is_admissible(lemma, pos, other))])
    return CandidatePool(query, tuple(Candidate(other, inflect(other, query.gap.tag)) for other in lemmas))
