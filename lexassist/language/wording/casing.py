"""Capital letters: those that the position needs, as in a heading, and a word's own, as in a name."""

from functools import lru_cache

from lexassist.language.parsing.syntax import is_heading
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.inflection import lemmas_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.usage import load_usage
from lexassist.language.words.word_lists import word_set


def cased(gap: Gap, lemma: str, form: str) -> str:
    """A lower-case form as it is written in the gap. A lemma with capitals of its own keeps them."""
    written = gap.word
    if lemma != lemma.lower() and form.startswith(lemma.lower()):
        return lemma + form[len(lemma) :]
    if in_capitals(gap):
        return form.upper()
    if (name := proper_spelling(lemma, gap.pos)) and not _is_common_too(lemma, gap.pos):
        form = name + form[len(name) :] if form.startswith(lemma) else form.title()
    if not written[0].isupper():
        return form
    is_explained = opens_sentence(gap) or written.isupper() or proper_spelling(gap.lemma, gap.pos)
    if is_heading(gap.sentence) or not is_explained:
        first, *rest = form.split(" ")
        return " ".join([capitalised(first), *(w if w in word_set("function_words") else capitalised(w) for w in rest)])
    return capitalised(form) if opens_sentence(gap) else form


def _is_common_too(lemma: str, pos: str) -> bool:
    """Whether a noun that WordNet has only as a name is an everyday verb or adjective: "yank", "begin"."""
    senses = load_lexicon().senses
    is_noun = pos == "n" or not senses(lemma, pos)
    return is_noun and any(not sense.capitalised for other in "va" for sense in senses(lemma, other))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_capitals(gap: Gap) -> bool:
    """Whether the gap is in capitals for emphasis or style, and not as an abbreviation."""
    written = gap.word
    if len(written) < 2 or not written.isupper():
        return False
    is_abbreviation = proper_spelling(gap.lemma, gap.pos) or load_usage().names.get(written.lower()) == written
    is_known = " " in written or any(lemmas_of(written.lower(), pos) for pos in "nvar")
    return (is_known and not is_abbreviation) or gap.sentence.text.isupper()


def opens_sentence(gap: Gap) -> bool:
    before = gap.sentence.tokens[: gap.first]
    return not any(token.text[0].isalpha() for token in before) or before[-1].text in ('"', "'", ":", "(", ".")


@lru_cache(20_000)
def proper_spelling(lemma: str, pos: str) -> str | None:
    """The spelling of a word that has capitals wherever it stands."""
    lexicon = load_lexicon()
    senses = lexicon.senses(lemma, pos) or [sense for other in "nar" for sense in lexicon.senses(lemma, other)]
    if not senses or lemma in word_set("function_words") or not all(sense.capitalised for sense in senses):
        return None
    return load_usage().names.get(lemma, lemma.title())


def is_in_name(gap: Gap) -> bool:
    """Whether it has a capital that neither its place nor a heading explains."""
    return not (gap.word.islower() or opens_sentence(gap) or is_heading(gap.sentence) or in_capitals(gap))
