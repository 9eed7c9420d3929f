"""An error in a writer's words: what is wrong, and the terms of each correction's log-odds against the text."""

import math
from collections.abc import Iterator

from lexassist.engine.doubt.corrections import Correction
from lexassist.engine.doubt.edits import Action
from lexassist.engine.doubt.faults import fault_of, is_doubled, other_article
from lexassist.engine.doubt.paragraph import WordError
from lexassist.engine.doubt.prepositions import governed_counts, governor
from lexassist.engine.doubt.rivals import LINKS
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.reasons import Reasons, Topic
from lexassist.language.encoder.detector import Fault
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.inflection import inflect
from lexassist.language.words.word_lists import word_set

_DETECTOR, _CONFUSION, _GRAMMAR = "Signs of an error", "Easily confused", "Grammar"
_TOPICS = {
    "detector": _DETECTOR,
    "fit": Topic.SENTENCE,
    "confusion": _CONFUSION,
    "grammar": _GRAMMAR,
    "document": Topic.DOCUMENT,
    "yours": _DETECTOR,
}
_LINKS = {
    "usual mistake": "“{word}” is often written where “{other}” is meant.",
    "synonym": "“{word}” and “{other}” share a sense, but do not go with the same words.",
    "look-alike": "“{word}” looks or sounds like “{other}”.",
    "same family": "“{word}” and “{other}” are of one family.",
}
_USUAL_SHARE = 0.5  # of the prepositions after a word, from which it is said to take one


def explanation(gap: Gap, correction: Correction) -> str:
    """One sentence on what is wrong."""
    word, (action, (_, form), _), new = gap.word, correction.option, correction.wording.text
    degree = "is probably" if correction.chance > 0.5 else "may be"
    if rule := _grammar_rule(gap, correction):
        return rule
    if action == Action.INSERT:
        side = "after" if new.lower().startswith(f"{word.lower()} ") else "before"
        return f"“{'I' if form == 'i' else form}” {degree} missing {side} “{word}”."
    if action == Action.DELETE:
        return f"“{word}” {'is probably not' if correction.chance > 0.5 else 'may not be'} needed here."
    fault = fault_of(word.lower(), form)
    if fault == Fault.SPELLING:
        return f"“{word}” {degree} a misspelling of “{new}”."
    if fault == Fault.FORM:
        return f"“{word}” {degree} the wrong form here; “{new}” fits."
    fits = "fits this sentence much better" if correction.chance > 0.5 else "may fit this sentence better"
    return f"“{new}” {fits} than “{word}”."


def correction_reasons(models: Models, error: WordError, with_terms: bool) -> Iterator[Reasons]:
    """The reasons for each correction. Each sentence agrees with the sign of its term."""
    contributions, word = error.doubt.contributions(models), error.gap.word
    suspect, rate = (
        error.doubt.judgement.suspect,
        math.exp(error.doubt.document_values["document: rate of suspects"][0]),
    )
    for correction in error.corrections:
        new = f"“{correction.wording.text}”" if correction.wording.text else f"Leaving out “{word}”"
        blank = dict.fromkeys(_TOPICS.values(), "")
        favours = {r.name: r.contribution > 0 for r in contributions.reasons(correction.row, _TOPICS, blank, False)}
        place = "a missing word" if suspect.is_missing else f"a wrong “{word}”"
        details = {
            _DETECTOR: f"The sentence shows {'clear' if favours[_DETECTOR] else 'only faint'} signs of {place} here.",
            Topic.SENTENCE: f"{new} {'reads well' if favours[Topic.SENTENCE] else 'is not the obvious choice'} here.",
            _CONFUSION: _confusion(word.lower(), correction, favours[_CONFUSION]),
            _GRAMMAR: _grammar_rule(error.gap, correction) or "No rule of grammar decides this.",
            Topic.DOCUMENT: f"About one word in {float(f'{1 / rate:.1g}'):,.0f} of this document looks wrong.",
        }
        reasons = contributions.reasons(correction.row, _TOPICS, details, with_terms)
        yield tuple(reason for reason in reasons if reason.contribution)


def _confusion(word: str, correction: Correction, is_common: bool) -> str:
    action, (_, other), links = correction.option
    if link := next((name for name, strength in zip(LINKS, links, strict=True) if strength), None):
        return _LINKS[link].format(word=word, other=other)
    slip = {Action.INSERT: f"leave out “{other}”", Action.DELETE: "add a word too many"}.get(action)
    return f"Writers {'often' if is_common else 'sometimes'} {slip or f'put “{word}” for “{other}”'}."


def _grammar_rule(gap: Gap, correction: Correction) -> str:
    """The rule that the correction follows, where one is known."""
    word, text, (action, (_, form), _) = gap.word.lower(), gap.sentence.text, correction.option
    if action == Action.DELETE and is_doubled(text, gap.span):
        return f"“{word}” is written twice."
    if action != Action.REPLACE:
        return ""
    if form == other_article(text, gap.span):
        following, sound = gap.sentence.tokens[gap.stop].text, "vowel" if form == "an" else "consonant"
        return f"“{following}” begins with a {sound} sound, so it takes “{form}”."
    if (before := governor(gap)) and governed_counts(gap)[form] > _USUAL_SHARE * governed_counts(gap).total():
        return f"“{before.lemma}” usually takes “{form}”."
    if form in word_set("mass_nouns") and word in (inflect(form, "NNS"), form + "s"):
        return f"“{form}” has no plural in this sense."
    if form.replace("'", "") == word.replace("'", ""):
        return f"“{form}” is written {'with an' if chr(39) in form else 'without an'} apostrophe here."
    return ""
