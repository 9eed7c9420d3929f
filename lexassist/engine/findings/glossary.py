"""A word that the writer's glossary says to avoid."""

from collections.abc import Iterator

from lexassist.engine.findings.rule import Detection, ParagraphContext, Rule
from lexassist.engine.results import FindingKind
from lexassist.language.glossary.entries import Entry, normal_term
from lexassist.language.parsing.phrases import exact_gap
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.dialect import to_us


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for sentence in context.sentences_in_focus:
        for span, entry in context.style.glossary.avoided_in(sentence.text):
            gap = exact_gap(sentence, span)
            if gap and _is_use_of(gap, entry):
                yield Detection(gap, _reason(entry), entry.preferred)


def _is_use_of(gap: Gap, entry: Entry) -> bool:
    """False if the word only looks like a form of the entry ("a saw" for "see"), or already has the preferred case."""
    if gap.word == entry.preferred or (entry.word.isupper() and not gap.word.startswith(entry.word)):
        return False
    term = to_us(normal_term(entry.word))
    return not term.isalpha() or term in (to_us(gap.word.lower()), to_us(gap.lemma)) or gap.pos in "va"


def _reason(entry: Entry) -> str:
    rule = f"prefers “{entry.preferred}” to" if entry.preferred else "says to avoid"
    note = " ".join("".join(c if c.isprintable() else " " for c in entry.note).split()).rstrip(".")
    return f"Your glossary {rule} “{entry.word}”{f': {note}' if note else ''}."


RULE = Rule(FindingKind.GLOSSARY, _detect, is_decisive=True)
