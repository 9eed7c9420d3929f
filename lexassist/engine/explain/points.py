"""A suggestion's reasons as short sentences, each of which argues the way that its contribution does."""

from lexassist.engine.explain.counted import CountedEvidence
from lexassist.engine.explain.explanations import Point, first_sentence
from lexassist.engine.results import Reason, Suggestion, SuggestionKind
from lexassist.engine.scoring.reasons import Topic, times
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.whole_phrase import free_phrase
from lexassist.language.words.dialect import to_us
from lexassist.language.words.thesaurus import listed
from lexassist.language.words.word_lists import zipf
from lexassist.language.words.wordnet_links import link_kind, links

_OFTEN_CHOSEN = 0.05  # share of the votes
_FAR_RARER = 0.7  # in Zipf units, so five times
_IN_GENERAL = {
    Topic.SENTENCE: ("It suits this sentence better than most.", "It suits this sentence less well than most."),
    Topic.PHRASING: ("It makes a natural phrase here.", "It makes a less familiar phrase here."),
    Topic.DOCUMENT: ("It suits the rest of this document.", "It suits the rest of this document less well."),
    Topic.WORD: ("It is a usual kind of word for this role.", "It is an unusual choice for this role."),
}


def points_of(query: Query, suggestion: Suggestion, evidence: CountedEvidence, row: int | None) -> list[Point]:
    """The most decisive first. `row` is the suggestion's in `evidence`; a deletion has none."""

    def sentence(reason: Reason) -> str:
        if row is None:
            own = ""
        elif suggestion.kind == SuggestionKind.CORRECTION:
            own = _about_correction(reason, evidence, row)
        else:
            own = _about_alternative(query, to_us(suggestion.lemma), reason, evidence, row)
        return own or first_sentence(reason.detail)

    points = (Point(reason.name, reason.contribution, sentence(reason)) for reason in suggestion.reasons)
    return sorted(points, key=lambda point: -abs(point.amount))


def _about_correction(reason: Reason, evidence: CountedEvidence, row: int) -> str:
    rows = (row, 0) if reason.contribution >= 0 else (0, row)
    if reason.name == Topic.DOCUMENT:  # for a correction, this is not a count of uses
        return ""
    return evidence.usage_contrast(*rows) if reason.name == Topic.SENTENCE else evidence.contrast(reason.name, *rows)


def _about_alternative(query: Query, lemma: str, reason: Reason, evidence: CountedEvidence, row: int) -> str:
    topic, is_for, written = reason.name, reason.contribution >= 0, query.gap.lemma
    if topic == Topic.MEANING:
        return _meaning(query, lemma, is_for)
    if topic == Topic.PEOPLE:
        return _people(query, lemma, is_for)
    if topic not in _IN_GENERAL:
        return ""
    counted = ""
    if topic == Topic.SENTENCE:
        counted = evidence.usual_pair(row) if is_for else evidence.unseen_pair(row)
    elif topic == Topic.PHRASING and is_for:
        counted = evidence.usual_phrase(row)
    elif topic == Topic.DOCUMENT and (uses := evidence.uses(row)) and is_for:
        counted = f"You use it {times(uses, exact=True)} elsewhere in this document."
    elif topic == Topic.DOCUMENT and not is_for:
        is_repeated = any(token.lemma == lemma for token in query.gap.sentence.tokens)
        counted = "This sentence has it already." if is_repeated else "" if uses else "You use it nowhere else here."
    elif topic == Topic.WORD and not is_for and zipf(written) - zipf(lemma) > _FAR_RARER:
        counted = f"It takes more words than “{written}”." if " " in lemma else f"It is much rarer than “{written}”."
    return counted or _IN_GENERAL[Topic(topic)][not is_for]


def _meaning(query: Query, lemma: str, is_for: bool) -> str:
    written, link = query.gap.lemma, links(*query.headword).strongest.get(lemma)
    kind = link_kind(link[1]) if link else ""
    if is_for:
        if kind == "synonym":
            return f"It shares a dictionary sense with “{written}”."
        is_listed = lemma in listed(*query.headword)
        return f"The thesaurus lists it for “{written}”." if is_listed else f"It is close to “{written}” in meaning."
    if free_phrase(query.gap):
        return "No dictionary ties it to this phrase."
    if kind.startswith(("more", "far more")):
        return f"It is {kind} than “{written}”."
    return f"It matches “{written}” only in part." if kind else f"It shifts the meaning of “{written}”."


def _people(query: Query, lemma: str, is_for: bool) -> str:
    votes, written = query.models.votes, query.gap.lemma
    asked, chosen = votes.asked(*query.headword), votes.chosen(*query.headword).get(lemma, 0)
    if is_for and chosen:
        return f"People {'often' if chosen >= _OFTEN_CHOSEN * asked else 'sometimes'} choose it to replace “{written}”."
    if is_for:
        return f"People choose it to replace words like “{written}”."
    return f"People seldom choose it to replace {'' if asked else 'words like '}“{written}”."
