"""A misspelling: a string that is not an English word but is close to one."""

import re
from collections.abc import Iterator

from lexassist.engine.doubt.faults import is_small_word
from lexassist.engine.findings.rule import Detection, Lookup, ParagraphContext, Rule
from lexassist.engine.findings.spelling_edits import spelling_corrections
from lexassist.engine.results import FindingKind
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.language.parsing.phrases import exact_gap
from lexassist.language.parsing.syntax import is_heading
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.casing import proper_spelling
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.offensive import is_offensive
from lexassist.language.words.spelling import corrections, is_word
from lexassist.language.words.word_lists import frequency, word_set
from lexassist.text.spans import Span

# A whole word of prose: not a piece of a file name, an identifier, a formula or an abbreviation.
_WORD = re.compile(r"(?<![\w@#$%&\\/=<>\ufffc])(?<!\w[.'])[A-Za-z][a-z]{2,}(?![\w@\\/=<>(\ufffc]|[.:]\w|'(?!s\b)\w)")
_TINY_SLIP, _SMALL_SLIP, _PLAUSIBLE_SLIP = 0.55, 0.7, 1.35
_COMMON, _EVERYDAY = 3e-6, 1e-4
_VOWEL = re.compile("[aeiouy]")
_TERM_USES = 3
_VOUCHED = 0.95


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for sentence in context.sentences_in_focus:
        for match in _WORD.finditer(sentence.text):
            word = match[0].lower()
            has_plain_case = word == match[0] or match.start() < 3 or sentence.text[match.start() - 1] in "\"'("
            if not (has_plain_case or is_heading(sentence)) or is_word(word):
                continue
            if word in context.style.glossary.terms or context.style.glossary.avoided(word):
                continue
            gap = exact_gap(sentence, Span(*match.span()))
            near = [(other, cost) for other, cost in corrections(word) if not is_offensive(other)]
            if gap and near and _is_slip(context, gap, *near[0]) and not _is_vouched_for(context, gap):
                yield Detection(gap, f"“{gap.word}” is not in the dictionary, but is close to a word that is.")


def _is_vouched_for(context: ParagraphContext, gap: Gap) -> bool:
    """Whether the detector reads an unknown word as right, as it does most names and terms.

    It learnt from errors in words that stand alone, so it is not asked about part of a hyphenated one.
    """
    text, (start, end) = gap.sentence.text, gap.span
    is_judged = context.models.judges_any_word and "-" not in text[max(0, start - 1) : end + 1]
    if not is_judged or gap.word.lower() in word_set("misspellings"):
        return False
    return (context.doubts.confidence(gap) or 0) > _VOUCHED


def _corrections(lookup: Lookup, detection: Detection | None) -> list[ListEntry]:
    """Near words, for a detected misspelling and for any other lower-case non-word that is not a term."""
    word = lookup.query.gap.word
    is_unknown = word.islower() and not is_word(word) and not lookup.context.is_term(word)
    if not word.isalpha() or not (detection or is_unknown):
        return []
    return spelling_corrections(lookup.query, lookup.context.style.dialect, lookup.options.details)


def _is_slip(context: ParagraphContext, gap: Gap, meant: str, cost: float) -> bool:
    """Whether the word is more likely a misspelling of `meant` than a name or a term."""
    word = gap.word.lower()
    if word in word_set("misspellings"):
        return True
    if proper_spelling(meant, "") or cost > _PLAUSIBLE_SLIP or _is_clipped(gap) or _is_in_set_phrase(gap):
        return False
    if gap.first == 0 and cost <= _TINY_SLIP and is_small_word(meant) and _opens_a_phrase(gap):
        return True
    # A small, attested slip in a long and common word is a misspelling, however often the document repeats it.
    is_typical = cost <= _SMALL_SLIP and len(word) > 5 and frequency(meant) >= _COMMON and frequency(word) > 0
    is_typical = is_typical and not _differs_at_end(word, meant)
    if (
        not gap.word.islower()
        and not (is_typical and len(word) > 6 and _is_outside_name_list(gap))
        and _may_be_name(context, gap)
    ):
        return False
    if is_typical and frequency(word) < frequency(meant) * 0.02 and cost <= _TINY_SLIP:
        return True
    uses = sum(context.words.form_uses(form) for form in {word, word + "s", word.removesuffix("s")} - {meant})
    if uses >= (_TERM_USES if is_typical or context.words.form_uses(meant) > uses else 2) or context.is_term(word):
        return False
    return is_typical or not _may_be_term(gap, meant, cost)


def _opens_a_phrase(gap: Gap) -> bool:
    """Whether the next word could follow "The" or "With", and would be odd after a name."""
    following = gap.sentence.tokens[gap.stop : gap.stop + 1]
    return any(token.text.islower() and token.tag[:2] in ("NN", "JJ", "DT", "PR") for token in following)


def _is_outside_name_list(gap: Gap) -> bool:
    """A list of names is capitalised like a heading, but has commas."""
    return not is_heading(gap.sentence) or "," not in gap.sentence.text


def _may_be_name(context: ParagraphContext, gap: Gap) -> bool:
    return gap.sentence.tokens[gap.head].tag.startswith("NNP") or context.words.form_uses(gap.word.lower()) > 1


def _may_be_term(gap: Gap, meant: str, cost: float) -> bool:
    """Whether it is more likely a technical or foreign word, or an abbreviation."""
    word = gap.word.lower()
    if _is_beside_hyphen(gap) or _is_beside_foreign_word(gap):
        return True
    if len(word) < 5 and cost > 0.5 and (frequency(meant) < _EVERYDAY or not _VOWEL.search(word)):
        return True
    is_cut_short = word == meant[:-1] and frequency(meant) >= _EVERYDAY  # "becaus"
    return frequency(word) > 0 and (cost > 1.05 or (_differs_at_end(word, meant) and not is_cut_short))


def _differs_at_end(word: str, meant: str) -> bool:
    """Terms and foreign words often differ from an English word only there: "extrema", "cultura"."""
    return (word[:-1] in (meant, meant[:-1]) or word == meant[:-1]) and word[-1] != word[-2] != meant[-1]


def _is_clipped(gap: Gap) -> bool:
    """Whether an apostrophe stands for the missing letter, as in speech: "drivin'"."""
    return gap.word.endswith("in") and gap.sentence.text[gap.span.end : gap.span.end + 1] == "'"


def _is_in_set_phrase(gap: Gap) -> bool:
    """Whether the dictionary has it together with a neighbour: "a priori", "per diem"."""
    word = gap.word.lower()
    return any(pair in load_lexicon() for pair in (f"{gap.before.lower} {word}", f"{word} {gap.after.lower}"))


def _is_beside_hyphen(gap: Gap) -> bool:
    """Whether it may be a prefix or a suffix, as in "intra-" and "-ish"."""
    text, (start, end) = gap.sentence.text, gap.span
    return (text[end : end + 1] == "-" and end - start < 7) or (text[start - 1 : start] == "-" and end - start < 5)


def _is_beside_foreign_word(gap: Gap) -> bool:
    """Whether it is part of a foreign phrase or a Latin name, as in "raison d'etre" or "E. faecalis"."""
    tokens = gap.sentence.tokens
    before, after = tokens[max(0, gap.first - 1) : gap.first], tokens[gap.stop : gap.stop + 1]
    if any(token.text in word_set("foreign") for token in before + after):
        return True
    return any(
        re.fullmatch(r"[A-Z]\.", t.text) or (t.text.istitle() and frequency(t.text.lower()) < 1e-6) for t in before
    )


RULE = Rule(FindingKind.SPELLING, _detect, _corrections, is_decisive=True, within_phrases=True)
