"""The reasons for a correction of a doubtful word: the terms of its log-odds against the written word."""

from lexassist.engine.doubt.model import document_features, sentence_features
from lexassist.engine.scoring.reasons import Contributions, Reasons, Topic
from lexassist.engine.suggest.fit_reasons import FitReasons
from lexassist.engine.suggest.query import Query

_CONFUSION, _YOURS = "Easily confused", "Doubt about your word"
_TOPICS = {"fit": Topic.SENTENCE, "confusion": _CONFUSION, "document": Topic.DOCUMENT, "yours": _YOURS}
_LINKS = {
    "usual mistake": "“{word}” is often written where “{other}” is meant.",
    "synonym": "“{word}” and “{other}” share a sense, but do not go with the same words.",
    "look-alike": "“{word}” looks or sounds like “{other}”.",
    "same family": "“{word}” and “{other}” are of one family.",
}
_NO_LINK = "No list links the two words, so only their nearness in meaning counts."


def correction_reasons(query: Query, rows: list[int], with_terms: bool) -> list[Reasons]:
    """The reasons for these rows of the rivals in `query.doubt`."""
    models, gap, rivals = query.models, query.gap, query.doubt.rivals
    values = {
        **sentence_features(models, [gap], [rivals], query.masked)[1],
        **document_features(models, [gap], [rivals], query.words)[1],
    }
    contributions = Contributions.of(models.scorers["doubt"], values).relative_to(0)
    fit = FitReasons(query, rivals.candidates[1:])
    found = []
    for row in rows:
        details = fit.details(row)
        link = next((text for name, text in _LINKS.items() if rivals.signals[name][row]), _NO_LINK)
        details[_CONFUSION] = link.format(word=gap.word.lower(), other=rivals.candidates[row].form)
        details[Topic.SENTENCE] = f"{details[Topic.SENTENCE]} {details[Topic.PHRASING]}".strip()
        details[_YOURS] = f"Most words are right as written. {fit.details(0)[Topic.PHRASING]}"
        found.append(contributions.reasons(row, _TOPICS, details, with_terms))
    return found
