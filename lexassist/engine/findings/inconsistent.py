"""Two spellings, or two words, for one thing. The one that the document uses less is marked."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from lexassist.engine.findings.rule import Detection, ParagraphContext, Rule
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.engine.scoring.reasons import times
from lexassist.language.parsing.compounds import open_compounds
from lexassist.language.parsing.phrases import exact_gap
from lexassist.language.parsing.syntax import children, is_heading, word_at
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.wording.casing import opens_sentence
from lexassist.language.words.dialect import in_dialect
from lexassist.language.words.inflection import base_form, forms_of, inflect
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.variants import forms_spelled_like, other_spelling, solid
from lexassist.language.words.word_lists import frequency, word_rows, word_set
from lexassist.text.spans import Span

_WORD = re.compile(r"(?<![\w/\\@-])[A-Za-z][a-z]*(?:-[a-z]+)?(?![\w/\\@-])")
_FEWEST_USES = {Level.QUIET: 10, Level.NORMAL: 6, Level.THOROUGH: 4}  # of the document's usual term
_MOST_RARE_USES = 3
_MAJORITY = 5  # the least ratio of the usual term's uses to the rare one's
_EVERYDAY = 1.5e-4  # a word as common as "case" or "change" has too many uses to be a term


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for sentence in context.sentences_in_focus:
        yield from _spellings(context, sentence)
    for gap in context.gaps:
        if gap.pos == "n" and context.is_in_focus(gap) and (detection := _rare_synonym(context, gap)):
            yield detection


def _spellings(context: ParagraphContext, sentence: Sentence) -> Iterator[Detection]:
    # A solid form that English does not have, such as "sulfurdioxide", is a typing slip and no variant.
    compounds = {gap.span: gap for gap in open_compounds(sentence) if frequency(solid(gap.lemma))}
    for span in [*(Span(*match.span()) for match in _WORD.finditer(sentence.text)), *compounds]:
        word = span.of(sentence.text).lower()
        is_split = solid(word) != word
        other = solid(word) if is_split else other_spelling(word)
        if not other or word in context.style.glossary.terms:
            continue
        uses = _solid_uses(context, word) if is_split else _majority_uses(context, word, other)
        gap = (compounds.get(span) or exact_gap(sentence, span)) if uses else None
        if not gap or gap.lemma in context.style.glossary.terms:
            continue
        is_name = gap.tag == "NNP" or not gap.word[1:].islower()
        if gap.word.islower() or is_heading(sentence) or (opens_sentence(gap) and not is_name):
            lemma = solid(gap.lemma) if is_split else other_spelling(gap.lemma)
            yield Detection(
                gap, f"You spell it “{lemma or other}” {times(uses, exact=True)} elsewhere.", lemma or other
            )


def _majority_uses(context: ParagraphContext, word: str, other: str) -> int:
    """The other spelling's uses if it wins, by count, then dialect, then alphabetical order. Otherwise 0."""
    own, others = (sum(context.words.form_uses(form) for form in forms_spelled_like(one)) for one in (word, other))
    ranks = [
        (uses, in_dialect(form, context.style.dialect) == form, form) for uses, form in ((own, word), (others, other))
    ]
    return others if ranks[1] > ranks[0] else 0


def _solid_uses(context: ParagraphContext, word: str) -> int:
    """The uses of a compound as one word, or 0 if those are rare beside its halves, which are counted separately."""
    (first, second), joined = re.split("[- ]", word), solid(word)
    if second in word_set("particles") or (first == "re" and base_form(joined) in word_set("changed_by_hyphen")):
        return 0
    uses = sum(context.words.form_uses(form) for form in {joined, joined + "s", joined.removesuffix("s")})
    return uses if uses and uses >= min(context.words.form_uses(first), context.words.form_uses(second), 3) else 0


def _rare_synonym(context: ParagraphContext, gap: Gap) -> Detection | None:
    synonyms = _synonyms(gap.lemma)
    if not synonyms or gap.lemma in context.style.glossary.terms or not _is_anaphoric(gap):
        return None
    usual = [other for other in synonyms if _noun_uses(context, other) >= _FEWEST_USES[context.level]]
    if not usual:
        return None
    term = max(usual, key=lambda other: _noun_uses(context, other))
    own, uses = _noun_uses(context, gap.lemma), _noun_uses(context, term)
    if own > _MOST_RARE_USES or uses < own * _MAJORITY or not context.is_term(term) or _is_contrasted(gap, term):
        return None
    if term not in _listed_synonyms().get(gap.lemma, ()) and not _is_used_nearby(context, gap, term):
        return None
    return Detection(
        gap, f"You write “{term}” {times(uses, exact=True)}, and “{gap.lemma}” seems to mean the same here.", term
    )


def _is_used_nearby(context: ParagraphContext, gap: Gap, term: str) -> bool:
    """Extra evidence for an unlisted pair: the term is not an everyday word, is used nearby, and often in this form."""
    is_near = any(token.lemma == term for sentence in context.previous + context.sentences for token in sentence.tokens)
    is_usual = context.words.form_uses(inflect(term, gap.tag)) * 4 >= _noun_uses(context, term)
    return is_near and is_usual and frequency(term) < _EVERYDAY


def _noun_uses(context: ParagraphContext, lemma: str) -> int:
    return sum(context.words.form_uses(form) for form in forms_of(lemma, "n"))


def _is_anaphoric(gap: Gap) -> bool:
    """Whether the noun refers back, as "the subjects" does, and is not part of a compound or an "of" phrase."""
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    if token.dep not in ("nsubj", "nsubjpass", "dobj", "pobj", "dative", "poss") or word_at(sentence, gap.stop) == "of":
        return False
    determiners = {word_at(sentence, i) for i in children(sentence, gap.head, "det", "poss")}
    if children(sentence, gap.head, "compound", "conj") or not determiners.isdisjoint(("a", "an", "another")):
        return False
    return bool(determiners or children(sentence, gap.head, "nummod")) or gap.tag == "NNS"


def _is_contrasted(gap: Gap, term: str) -> bool:
    """Two synonyms within a few words of each other are taken to name different things."""
    tokens = gap.sentence.tokens
    return any(token.lemma == term for token in tokens[max(0, gap.first - 6) : gap.stop + 6])


@lru_cache(20_000)
def _synonyms(noun: str) -> tuple[str, ...]:
    """Nouns that `same_thing.txt` pairs with this one, or that share its first sense in WordNet and the thesaurus."""
    lexicon, thesaurus = load_lexicon(), load_thesaurus()
    senses = lexicon.senses(noun, "n")
    shared = [m.lemma for m in lexicon.members(senses[0].synset) if m.rank == 1 and not m.capitalised] if senses else []
    offered = [word for words in thesaurus.senses(noun, "n")[:1] for word in words[:3]]
    mutual = [word for word in shared if word in offered and word.isalpha() and word != other_spelling(noun)]
    return tuple(dict.fromkeys([*_listed_synonyms().get(noun, ()), *mutual]))


@cache
def _listed_synonyms() -> dict[str, tuple[str, ...]]:
    listed: dict[str, tuple[str, ...]] = {}
    for row in word_rows("same_thing"):
        listed |= {noun: (*listed.get(noun, ()), *(other for other in row if other != noun)) for noun in row}
    return listed


RULE = Rule(FindingKind.INCONSISTENT, _detect, is_decisive=True, within_phrases=True)
