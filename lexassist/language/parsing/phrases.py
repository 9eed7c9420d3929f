"""Finding the unit that is replaced: a word, a hyphenated word, a phrasal verb or a fixed phrase."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from lexassist.language.parsing.syntax import children, tag_at, word_at
from lexassist.language.parsing.tag_repair import repaired
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.words.amounts import quantifiers_for
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import word_rows, word_set
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span

_LONGEST = 5
_MODIFIERS = ("amod", "compound", "nmod", "acomp")


def gap_at(sentence: Sentence, span: Span) -> Gap | None:
    """The gap that a span of the sentence touches; an empty span means the word at that place.

    A phrasal verb with its object inside ("gave it up") has the verb alone as its tokens and both words as its lemma.
    """
    touched = _touched_words(sentence, span)
    if not touched or any(OBJECT in token.text for token in sentence.tokens[touched[0] : touched[-1] + 1]):
        return None
    first, stop = touched[0], touched[-1] + 1
    for gap in _fixed_phrases(sentence, range(max(0, stop - _LONGEST), first + 1)):
        if gap.stop >= stop:
            return gap
    if amount := _amount_phrase(sentence, first, stop):
        return amount
    first, stop = _across_hyphens(sentence, first + _has_determiner(sentence, first, stop), stop)
    head = _head_of(sentence, first, stop)
    verb = head if sentence.tokens[head].pos == "v" else sentence.tokens[head].head
    phrasal = _phrasal_verb(sentence, verb)
    if phrasal and ((phrasal.first <= first and stop <= phrasal.stop) or separated_particle(phrasal) == stop - 1):
        return phrasal
    return _gap_of_tokens(sentence, first, stop)


def exact_gap(sentence: Sentence, span: Span) -> Gap | None:
    """The gap of just this span, if it begins and ends where tokens do."""
    inside = [i for i, token in enumerate(sentence.tokens) if span.contains(Span(token.start, token.end))]
    if not inside:
        return None
    widened = gap_at(sentence, span)
    gap = widened if widened and widened.span == span else _gap_of_tokens(sentence, inside[0], inside[-1] + 1)
    return gap if gap.span == span else None


def fixed_tokens(sentence: Sentence) -> set[int]:
    """The tokens inside fixed phrases."""
    return {i for gap in _fixed_phrases(sentence, range(len(sentence.tokens))) for i in range(gap.first, gap.stop)}


def begins_fixed_phrase(sentence: Sentence, index: int) -> bool:
    return any(_fixed_phrases(sentence, range(index, index + 1)))


def phrase_alternatives(lemma: str) -> list[str]:
    """The listed substitutes for a fixed phrase. WordNet has few such phrases, and no prepositions."""
    rows = ([entry.strip("[]") for entry in row[1:]] for row in word_rows("fixed_phrases") if lemma in row)
    found = (entry for row in (*rows, *(quantifiers_for(lemma) or ())) for entry in row)
    return [entry for entry in found if entry != lemma] if " " in lemma else []


def separated_particle(gap: Gap) -> int | None:
    """The token that completes the gap's phrasal verb after its object."""
    if gap.pos != "v" or gap.stop - gap.first != 1 or " " not in gap.lemma:
        return None
    return particle_of(gap.sentence, gap.head)


def particle_of(sentence: Sentence, verb: int) -> int | None:
    """The particle of a verb. The parser often calls one an adverb, or a preposition with no object."""
    for index in children(sentence, verb, "prt", "advmod", "prep"):
        if index > verb and word_at(sentence, index) in word_set("particles"):
            token = sentence.tokens[index]
            is_bare = not children(sentence, index, "pobj", "pcomp", "prep", "npadvmod", "advmod", "conj")
            if token.dep == "prt" or (is_bare and index <= verb + 2 and word_at(sentence, index) != "by"):
                return index
    return None


def is_passive_with_as(sentence: Sentence, verb: int) -> bool:
    """Whether it has the form "is thought of as" or "is referred to as"."""
    is_stranded = word_at(sentence, verb + 1) in ("of", "to", "upon") and word_at(sentence, verb + 2) == "as"
    return is_stranded and sentence.tokens[verb].tag in ("VBN", "VBD")


def _touched_words(sentence: Sentence, span: Span) -> list[int]:
    words = [(i, token) for i, token in enumerate(sentence.tokens) if token.tag != "POS" and _has_letter(token.text)]
    if span.start == span.end:
        return [i for i, token in words if token.start <= span.start <= token.end][-1:]
    return [i for i, token in words if token.start < span.end and span.start < token.end]


def _amount_phrase(sentence: Sentence, first: int, stop: int) -> Gap | None:
    """A selection such as "wide variety of", widened to the "a" and the adjectives that belong to it."""
    tokens = sentence.tokens
    if stop - first < 2:
        return None
    while first and tokens[first - 1].dep in ("det", "amod", "advmod") and first <= tokens[first - 1].head < stop:
        first -= 1
    phrase = " ".join(word_at(sentence, i) for i in range(first, stop))
    return Gap(sentence, first, stop, stop - 2, phrase, "IN") if quantifiers_for(phrase) else None


def _has_determiner(sentence: Sentence, first: int, stop: int) -> bool:
    """Whether a noun phrase was selected with its article or possessive, which any other noun there needs too."""
    token, phrase = sentence.tokens[first], " ".join(word_at(sentence, i) for i in range(first, stop))
    is_determiner = token.tag == "PRP$" or (token.dep == "det" and word_at(sentence, first) in ("a", "an", "the"))
    is_listed = phrase in load_lexicon() or any(load_thesaurus().senses(phrase, pos) for pos in "nr")  # "a lot"
    return is_determiner and first < token.head < stop and not is_listed


def _has_letter(text: str) -> bool:
    return OBJECT in text or any(map(str.isalpha, text))


def _head_of(sentence: Sentence, first: int, stop: int) -> int:
    """The last of these tokens that depends on none of the others."""
    heads = (i for i in range(stop - 1, first, -1) if sentence.tokens[i].head not in {*range(first, stop)} - {i})
    return next(heads, first)


def _across_hyphens(sentence: Sentence, first: int, stop: int) -> tuple[int, int]:
    """Widen to a hyphenated word that is in the dictionary ("well-known"), but not to any other ("sugar-coated")."""
    low, high = first, stop
    while _is_inner_hyphen(sentence, low - 1):
        low -= 2
    while _is_inner_hyphen(sentence, high):
        high += 2
    whole = "".join(word_at(sentence, i) for i in range(low, high))
    is_word = any(lemma_of(whole, pos) in load_lexicon() for pos in "nv") if high - low > 1 else False
    is_word &= not _is_free_modifier(sentence, low, high) or bool(load_thesaurus().senses(whole, "a"))
    return (low, high) if is_word or word_at(sentence, low) in word_set("prefixes") else (first, stop)


def _is_free_modifier(sentence: Sentence, low: int, high: int) -> bool:
    """Whether it is an adjective and its noun before another noun, as in "high-speed trains"."""
    tokens = sentence.tokens[low:high]
    return [token.tag for token in tokens] == ["JJ", "HYPH", "NN"] and tokens[-1].dep in _MODIFIERS


def _is_inner_hyphen(sentence: Sentence, index: int) -> bool:
    if word_at(sentence, index) != "-" or not 0 < index < len(sentence.tokens) - 1:
        return False
    before, hyphen, after = sentence.tokens[index - 1 : index + 2]
    return before.end == hyphen.start and hyphen.end == after.start and (before.text + after.text).isalpha()


def _gap_of_tokens(sentence: Sentence, first: int, stop: int) -> Gap:
    if stop - first == 1:
        return Gap(sentence, first, stop, first, *repaired(sentence, first))
    tokens, head = sentence.tokens, _head_of(sentence, first, stop)
    start = tokens[first].start
    written = sentence.text[start : tokens[stop - 1].end].lower()
    lemma, tag = repaired(sentence, head)
    if written.isalpha():  # the tagger cuts a few words in two: "dont", "cannot"
        return Gap(sentence, first, stop, head, written, tag)
    if written.startswith("a ") and load_thesaurus().senses(written, "r"):  # "it helped a lot"
        return Gap(sentence, first, stop, head, written, "RB")
    if " " not in written:
        classes = load_lexicon().parts_of_speech(written)
        if "a" in classes and (tokens[head].dep in _MODIFIERS or classes == "a"):
            return Gap(sentence, first, stop, head, written, "JJ")
        if classes in ("n", "r") and not tag.startswith("NN"):
            return Gap(sentence, first, stop, head, written, "NN" if classes == "n" else "RB")
    whole = written[: tokens[head].start - start] + lemma + written[tokens[head].end - start :]
    return Gap(sentence, first, stop, head, whole, tag)


def _phrasal_verb(sentence: Sentence, index: int) -> Gap | None:
    if sentence.tokens[index].pos != "v" or _is_inner_hyphen(sentence, index + 1):
        return None
    lemma, tag = repaired(sentence, index)
    for stop in range(min(index + 4, len(sentence.tokens)), index + 1, -1):
        phrase = " ".join([lemma, *(word_at(sentence, i) for i in range(index + 1, stop))])
        if phrase in word_set("prepositional_verbs") and sentence.tokens[stop - 1].dep not in ("agent", "aux", "mark"):
            return Gap(sentence, index, stop, index, phrase, tag)
    if is_passive_with_as(sentence, index):
        return Gap(sentence, index, index + 2, index, f"{lemma} {word_at(sentence, index + 1)}", tag)
    particle = particle_of(sentence, index)
    if particle is None or lemma == "be":
        return None
    phrase = f"{lemma} {word_at(sentence, particle)}"
    if not load_lexicon().senses(phrase, "v"):
        return None
    return Gap(sentence, index, index + 1 + (particle == index + 1), index, phrase, tag)


def _fixed_phrases(sentence: Sentence, starts: range) -> Iterator[Gap]:
    for first in starts:
        for words, tag in _phrases_by_first_word().get(word_at(sentence, first), ()):
            stop = first + len(words)
            if all(word_at(sentence, first + i) == word for i, word in enumerate(words)):
                lacks_number = tag == "CD" and tag_at(sentence, stop) not in ("CD", "$")
                if not lacks_number and (tag != "RB" or _is_whole_adverbial(sentence, stop)):
                    yield Gap(sentence, first, stop, _head_of(sentence, first, stop), " ".join(words), tag)
                break


def _is_whole_adverbial(sentence: Sentence, stop: int) -> bool:
    """False if its last word belongs to the next phrase, as in "of course materials" or "at first sight"."""
    last = sentence.tokens[stop - 1]
    parent = sentence.tokens[last.head]
    if last.dep in ("compound", "amod", "det", "predet", "poss") and last.head >= stop and parent.pos != "v":
        return last.lower in ("least", "most") and parent.tag == "CD"
    if last.lower == "well" and last.head == stop:  # "not as well made"
        return False
    return last.lower == "least" or word_at(sentence, stop) not in ("as", "-", "when", "of")


@cache
def _phrases_by_first_word() -> dict[str, list[tuple[list[str], str]]]:
    """The words and the tag of each fixed phrase, longest first."""
    tags = {entry: row[0] for row in word_rows("fixed_phrases") for entry in row[1:] if " " in entry}
    index = defaultdict(list)
    for phrase in sorted(tags, key=len, reverse=True):
        if not phrase.startswith("["):
            index[phrase.split()[0]].append((phrase.split(), tags[phrase]))
    return dict(index)
