"""Putting a candidate into a gap so that the sentence reads correctly with no further editing."""

from dataclasses import dataclass
from functools import lru_cache

from lexassist.language.parsing.phrases import phrase_alternatives
from lexassist.language.parsing.syntax import word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.adjectives import adjective_wording
from lexassist.language.wording.adverbs import adverb_wording
from lexassist.language.wording.casing import capitalised, cased, in_capitals, opens_sentence, proper_spelling
from lexassist.language.wording.idioms import breaks_verb_idiom
from lexassist.language.wording.nouns import noun_wording
from lexassist.language.wording.special_words import special_rule
from lexassist.language.wording.verbs import verb_wording
from lexassist.language.wording.wording import Wording, insert_at
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.spelling import is_word
from lexassist.language.words.variants import is_respelling
from lexassist.text.edits import Edit, apply_edits

_BY_CLASS = {"n": noun_wording, "v": verb_wording, "a": adjective_wording, "r": adverb_wording}
_POSSESSIVES = frozenset({"yours", "ours", "theirs", "hers"})
_IN_SURNAMES = frozenset({"van", "von", "de", "der", "den", "du", "la", "le", "bin"})
_ARTICLES = frozenset({"a", "an", "the"})
_OPENERS = frozenset("\"'([*_")


@dataclass(frozen=True, slots=True)
class Replacement:
    """`text` fills the gap, and is empty for a deletion. `edit` is the whole change, in offsets of the sentence.

    `parts` is the same change as separate edits, in order. The text between them is the writer's and stays as it is.
    """

    text: str
    lemma: str
    edit: Edit
    parts: tuple[Edit, ...]


def replacement(gap: Gap, lemma: str, dialect: Dialect | None = None) -> Replacement | None:
    """The lemma inflected and cased for the gap, with its neighbours adjusted. None if it cannot read correctly."""
    if not lemma or lemma.lower() == gap.lemma:
        return respelling(gap, in_dialect(gap.word.lower(), dialect), in_dialect(lemma, dialect)) if lemma else None
    name = lemma if lemma != lemma.lower() else None  # a glossary's term, with its capitals
    lemma = in_dialect(lemma.lower(), dialect)
    if is_respelling(gap.word.lower(), lemma):
        return _assemble(gap, name or lemma, Wording(lemma))
    if _is_irreplaceable(gap) or breaks_verb_idiom(gap, lemma) or (len(lemma) == 1 and not name and lemma != "a"):
        return None
    wording = (special_rule(gap) or _BY_CLASS.get(gap.pos, _other_wording))(gap, lemma)
    if wording is None or (wording == Wording(gap.word.lower()) and not name):  # "person" for "people"
        return None
    if any(edit.span.overlaps(gap.span) for edit in wording.neighbours):  # the rule needs a word that is being replaced
        return None
    if " " in wording.form and not wording.neighbours and _doubles_a_neighbour(gap, wording.form):
        return None
    form = in_dialect(wording.form, dialect)
    if dialect == Dialect.UK and form.partition(" ")[0] == "gotten":
        form = form.replace("gotten", "got", 1)
    return _assemble(gap, name or lemma, Wording(form, wording.neighbours))


def respelling(gap: Gap, word: str, lemma: str | None = None) -> Replacement:
    """Put in a lower-case word uninflected, as for a spelling correction. Only its case and its article are set."""
    return _assemble(gap, lemma or word, Wording(word))


def deletion(gap: Gap) -> Replacement:
    """Remove the gap and one space. A sentence keeps its capital, and an article agrees with the next word."""
    text, (start, end) = gap.sentence.text, gap.span
    parts = [Edit(start, end, "")]
    if text[start - 1 : start] == " ":
        parts.append(Edit(start - 1, start, ""))
    elif text[end : end + 1] == " ":
        parts.append(Edit(end, end + 1, ""))
    if gap.after.text and opens_sentence(gap) and gap.word[0].isupper():
        parts.append(Edit(gap.after.start, gap.after.end, capitalised(gap.after.text)))
    elif gap.after.text[:1].isalnum() and (article := _article(gap, gap.first - 1, gap.after.text)):
        parts.append(article)
    return _joined(gap, "", "", parts)


def insertion(gap: Gap, word: str, *, before: bool) -> Replacement:
    """Add a lower-case word before or after the gap. The `text` of the result is the two together.

    The edit also covers the word that follows the new one, so that it is refused if it is applied twice.
    """
    (start, end), written = gap.span, gap.word
    word = word.upper() if in_capitals(gap) else word
    if not before:
        following = [Edit(t.start, t.end, t.text) for t in gap.sentence.tokens[gap.stop : gap.stop + 1]]
        parts = [Edit(start, end, written), insert_at(end, f" {word}"), *following]
        return _joined(gap, f"{written} {word}", f"{gap.lemma} {word}", parts)
    if opens_sentence(gap) and written[0].isupper():
        is_name = proper_spelling(gap.lemma, gap.pos) or not is_word(written.lower())
        keeps_capital = is_name or written == "I" or not written.istitle()
        word, written = capitalised(word), written if keeps_capital else written[0].lower() + written[1:]
    article = _article(gap, gap.first - 1, word)
    parts = [insert_at(start, f"{word} "), Edit(start, end, written), *([article] if article else [])]
    return _joined(gap, f"{word} {written}", f"{word} {gap.lemma}", parts)


@lru_cache(16)
def _is_irreplaceable(gap: Gap) -> bool:
    """Whether the gap is an auxiliary, "yours", or part of a contraction or a surname, which nothing can replace."""
    if gap.word.lower() in _POSSESSIVES or (gap.word in _IN_SURNAMES and gap.after.text[:1].isupper()):
        return True
    is_auxiliary = gap.token.dep in ("aux", "auxpass") and gap.token.lemma in ("be", "have", "do")
    return (is_auxiliary and gap.token.pos == "v") or "'" in gap.word[:2] or gap.after.lower == "n't"


def _doubles_a_neighbour(gap: Gap, phrase: str) -> bool:
    """Whether a phrase would give "a a little bigger box" or "a registered registered nurse"."""
    first, *_, last = phrase.split(" ")
    before = gap.before.lower
    has_two_articles = first in _ARTICLES and before in _ARTICLES
    return has_two_articles or first == before or last == gap.after.lower


def _other_wording(gap: Gap, lemma: str) -> Wording | None:
    alternatives = phrase_alternatives(gap.lemma)
    return Wording(lemma) if not alternatives or lemma in alternatives else None


def _assemble(gap: Gap, lemma: str, wording: Wording) -> Replacement:
    text = gap.word if wording.form == gap.word.lower() and lemma == lemma.lower() else cased(gap, lemma, wording.form)
    parts = [_cased_neighbour(gap, edit) for edit in wording.neighbours]
    start, end = gap.span
    dropped = next((edit for edit in parts if edit.end <= start and not edit.text), None)
    if dropped and gap.sentence.text[dropped.start].isupper():  # its capital passes to the next word
        if dropped.end == start:
            text = capitalised(text)
        else:
            parts.append(Edit(dropped.end, dropped.end + 1, gap.sentence.text[dropped.end].upper()))
    before = gap.first - 1 - (dropped is not None and dropped.end == start)
    if text != gap.word and (article := _article(gap, before, text)) and (not dropped or article.end < dropped.start):
        parts.append(article)
    return _joined(gap, text, lemma, [*parts, Edit(start, end, text)])


def _joined(gap: Gap, text: str, lemma: str, parts: list[Edit]) -> Replacement:
    ordered = tuple(sorted(parts, key=lambda edit: edit.span))
    low, high = ordered[0].start, ordered[-1].end
    changed = apply_edits(gap.sentence.text[:high], ordered)[low:]
    return Replacement(text, lemma.lower(), Edit(low, high, changed), ordered)


def _cased_neighbour(gap: Gap, edit: Edit) -> Edit:
    if in_capitals(gap):
        return Edit(edit.start, edit.end, edit.text.upper())
    is_capitalised = edit.text and edit.span.of(gap.sentence.text)[:1].isupper()
    return Edit(edit.start, edit.end, capitalised(edit.text)) if is_capitalised else edit


def _article(gap: Gap, index: int, text: str) -> Edit | None:
    """The change to an "a" or "an" that stands at this token, or before the opening quotes there."""
    while word_at(gap.sentence, index) in _OPENERS:
        index -= 1
    written = word_at(gap.sentence, index)
    if written not in ("a", "an"):
        return None
    token = gap.sentence.tokens[index]
    is_label = token.text == "A" and index > 0 and token.tag != "DT"  # "vitamin A"
    article = indefinite_article(text.lower() if in_capitals(gap) else text)
    if article == written or is_label:
        return None
    if token.text[0].isupper():
        article = article.upper() if token.text == "AN" or gap.sentence.text.isupper() else article.title()
    return Edit(token.start, token.end, article)
