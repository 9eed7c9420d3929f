"""Turning a ranking's suggestions into options that explain themselves."""

from collections.abc import Sequence

from lexassist.engine.explain.counted import CountedEvidence
from lexassist.engine.explain.explanations import Answer, Meaning, Option, Point, differences
from lexassist.engine.explain.meanings import Dictionary
from lexassist.engine.explain.points import points_of
from lexassist.engine.results import Ranking, Suggestion, SuggestionKind
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.suggest.ranker import Ranker
from lexassist.language.parsing.tokens import Candidate

_LEAST_SHARES = (0, 0.05, 0.2)  # of the largest contribution, for each leading reason in turn
_OVERRIDING = (Topic.TERM, Topic.WHOLE_PHRASE)
_LEVEL, _FAR = 1.0, 3.0  # differences in fit


def explain(ranker: Ranker) -> Answer:
    ranking = ranker.ranking()
    return _answer(ranker, ranking, [*zip(ranking.suggestions, ranking.by_fit, strict=True)])


def explain_word(ranker: Ranker, word: str) -> tuple[int, Option]:
    """A typed word's rank in the list, from 1, and its option."""
    rank, suggestion, by_fit = ranker.rank_word(word)
    pair = by_fit if ranker.options.fit_only else suggestion, by_fit
    return rank, _answer(ranker, ranker.ranking(), [pair]).options[0]


def _answer(ranker: Ranker, ranking: Ranking, pairs: Sequence[tuple[Suggestion, Suggestion]]) -> Answer:
    """Each pair is a suggestion and the same word as fit alone scores it."""
    query, fit_only = ranker.query, ranker.options.fit_only
    is_doubted = any(suggestion.kind == SuggestionKind.CORRECTION for suggestion in ranking.suggestions)
    dictionary = Dictionary(query, ranking.suggestions, is_doubted=is_doubted)
    words = [suggestion for suggestion, _ in pairs if _is_replacement(suggestion, ranking)]
    evidence = CountedEvidence(query, [Candidate(word.lemma, word.text.lower()) for word in words])
    options = []
    for suggestion, by_fit in pairs:
        row = 1 + words.index(suggestion) if suggestion in words else None
        contrasts = () if row is None else _contrasts(by_fit, ranking.written, evidence, row)
        points = contrasts if fit_only and contrasts else tuple(points_of(query, suggestion, evidence, row))
        is_correction = suggestion.kind == SuggestionKind.CORRECTION and not fit_only
        meaning = None if row is None else dictionary.meaning(suggestion)
        leading = _leading([point for point in points if point.amount > 0 or not is_correction])
        if row is None:
            comparison = ""
        elif is_correction:
            counts = evidence.usage_contrast(row, 0)
            is_said = any(point.sentence == counts for point in leading)
            comparison = _difference_in_class(meaning, dictionary.written) or ("" if is_said else counts)
        elif is_doubted and not fit_only:
            comparison = f"It suits only if you did mean “{ranking.word}”."
        elif len(suggestion.text.split()) != len(ranking.word.split()) or points[0].topic == Topic.TERM:
            comparison = ""  # fit favours the shorter wording, and knows nothing of terms
        else:
            comparison = _comparison(by_fit.score - ranking.written.score, evidence, row)
        options.append(Option(suggestion, by_fit, meaning, points, leading, contrasts, comparison))
    return Answer(ranking, dictionary.written, tuple(options))


def _is_replacement(suggestion: Suggestion, ranking: Ranking) -> bool:
    """False for a correction that deletes the word, or that keeps it and inserts another."""
    words = suggestion.text.lower().split()
    inserts = suggestion.kind == SuggestionKind.CORRECTION and len(words) > 1 and ranking.word.lower() in words
    return bool(words) and not inserts


def _contrasts(word: Suggestion, written: Suggestion, evidence: CountedEvidence, row: int) -> tuple[Point, ...]:
    def quoting_counts(point: Point) -> Point:
        rows = (row, 0) if point.amount >= 0 else (0, row)
        return point._replace(sentence=evidence.contrast(point.topic, *rows) or point.sentence)

    return tuple(map(quoting_counts, differences(word, written)))


def _leading(points: Sequence[Point]) -> tuple[Point, ...]:
    """Where a rule overrides the fitted score, only the points on its side lead."""
    if points and points[0].topic in _OVERRIDING:
        points = [point for point in points if (point.amount > 0) == (points[0].amount > 0)]
    leading: list[Point] = []
    for point in points:
        least = _LEAST_SHARES[len(leading)] * abs(points[0].amount)
        if point.sentence and abs(point.amount) >= least and all(point.sentence != one.sentence for one in leading):
            leading.append(point)
        if len(leading) == len(_LEAST_SHARES):
            break
    return tuple(leading)


def _comparison(lead: float, evidence: CountedEvidence, row: int) -> str:
    if abs(lead) < _LEVEL:
        return "It is about as usual here as your word."
    much = "much " if abs(lead) > _FAR else ""
    counts = evidence.usage_contrast(*((row, 0) if lead > 0 else (0, row)))
    sentence = f"It is {much}more usual here than your word" if lead > 0 else f"Your word is {much}more usual here"
    return f"{sentence}: {counts}" if counts else f"{sentence}."


def _difference_in_class(meaning: Meaning | None, written: Meaning | None) -> str:
    if not meaning or not written or meaning.lemma == written.lemma or meaning.word_class == written.word_class:
        return ""
    needed, usual = (f"{'an' if m.word_class[0] == 'a' else 'a'} {m.word_class}" for m in (meaning, written))
    return f"“{meaning.lemma}” is {needed}, and “{written.lemma}” is usually {usual}."
