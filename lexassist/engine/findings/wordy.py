"""Padding that has a short form, and in academic text an informal word that has a formal one."""

from collections.abc import Iterator
from functools import partial

from lexassist.engine.findings.rule import Detection, Lookup, ParagraphContext, Rule
from lexassist.engine.options import Genre, Level
from lexassist.engine.results import FindingKind, SuggestionKind
from lexassist.engine.scoring.reasons import Topic, fixed_reason
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.engine.suggest.preferences import Preference, Preferences
from lexassist.language.wording.phrase_lists import PhraseUse, listed_words, phrase_uses
from lexassist.language.wording.replacement import Replacement
from lexassist.language.words.dialect import to_us

# The lists are not fitted, so these are set by hand: the first substitute's probability, and each next one's share.
_FIRST, _DECAY = 0.9, 0.9
_INFORMAL = Preference(-10.0, "It is informal too.")


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    lists = ["wordy", "informal"] if context.style.genre is Genre.ACADEMIC else ["wordy"]
    for name in lists if context.level is not Level.QUIET else ():
        for sentence in context.sentences_in_focus:
            for use in phrase_uses(name, sentence):
                if _is_wanted(context, use) and (wordings := _allowed_wordings(context, use)):
                    reasons = [_reason(name, use, wording) for wording in wordings]
                    entries = map(partial(_entry, name), wordings, reasons, range(len(wordings)), strict=False)
                    yield Detection(use.gap, reasons[0], corrections=tuple(entries))


def _is_wanted(context: ParagraphContext, use: PhraseUse) -> bool:
    """Quoted words are somebody else's, in any kind of text, and a glossary's terms are approved."""
    is_approved = not context.style.glossary.terms.keys().isdisjoint({use.gap.lemma, use.gap.word.lower()})
    is_at_level = context.level is Level.THOROUGH or not use.phrase.is_minor
    return is_at_level and not is_approved and not context.is_quoted(use.gap)


def _allowed_wordings(context: ParagraphContext, use: PhraseUse) -> list[Replacement]:
    avoided = context.style.glossary.avoided_lemmas
    return [wording for wording in use.replacements(context.style.dialect) if to_us(wording.lemma) not in avoided]


def _reason(name: str, use: PhraseUse, wording: Replacement) -> str:
    if name == "informal":
        return f"“{use.gap.word}” is informal for academic text, where “{wording.text}” is usual."
    if not wording.text:
        return f"The sentence says the same without “{use.gap.word}”."
    return f"“{wording.text}” says the same as “{use.gap.word}” in fewer words."


def _entry(name: str, wording: Replacement, reason: str, place: int) -> ListEntry:
    """A short form is sure to keep the meaning. A formal word is for the writer to check."""
    probability = _FIRST * _DECAY**place
    reasons = [fixed_reason(Topic.STYLE, probability, reason if name == "informal" else "It is shorter.")]
    reasons += [fixed_reason(Topic.MEANING, 1.0, "The meaning stays the same.")] * (name != "informal")
    return ListEntry(wording, probability, tuple(reasons), SuggestionKind.ALTERNATIVE)


def _preferences(lookup: Lookup, detection: Detection) -> Preferences:
    """One informal word is no remedy for another."""
    is_academic = lookup.context.style.genre is Genre.ACADEMIC
    return dict.fromkeys(listed_words("informal") if is_academic else (), _INFORMAL)


RULE = Rule(FindingKind.WORDY, _detect, preferences=_preferences, within_phrases=True, widens=False)
