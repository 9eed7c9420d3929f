"""The verb "be", which few others can replace."""

from functools import lru_cache

from lexassist.language.corpus.counts import load_counts
from lexassist.language.parsing.clause_roles import Place
from lexassist.language.parsing.syntax import children, subject_of, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.role_counts import place_share
from lexassist.language.wording.word_classes import could_be
from lexassist.language.words.inflection import inflect, lemma_of, lemmas_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_rows, word_set

_PLACES = frozenset({"where", "here", "there", "nearby", "outside", "inside", "everywhere", "elsewhere", "somewhere"})
_OF_STATE = ("remain", "stay", "seem to be", "appear to be", "prove to be", "turn out to be")
_AFTER_THERE = ("exist", "remain", "seem to be", "appear to be")


@lru_cache(256)
def linking_verbs_for(gap: Gap) -> tuple[str, ...]:
    """The verbs that take what this "be" has after it."""
    sentence, verb = gap.sentence, gap.head
    verbs = {row[0]: row[1:] for row in word_rows("linking_verbs")}
    subjects = children(sentence, verb, "nsubj", "expl")
    is_question = bool(subjects) and subjects[0] > verb
    is_obliged = children(sentence, verb, "xcomp") and not children(sentence, verb, "acomp", "attr")  # "is to leave"
    if is_question or is_obliged or any(i > verb for i in children(sentence, verb, "neg")):
        return ()  # another verb would need "do"
    if children(sentence, verb, "expl"):
        return _AFTER_THERE
    nouns = children(sentence, verb, "attr")
    if children(sentence, verb, "acomp") or any(_is_description(gap, i) for i in nouns):
        return verbs["predicate"]
    if nouns:  # no adverb comes between another verb and its object
        is_parted = gap.stop in children(sentence, verb, "advmod")
        return (() if is_parted else verbs["noun"]) + tuple(
            word for word in verbs["predicate"] if word not in ("look", "sound", "feel")
        )
    if children(sentence, verb, "ccomp") and word_at(sentence, gap.stop) != ",":
        return ("remain", "seem to be", "appear to be")
    return _for_circumstance(gap, verbs["place"] + (verbs["event"] if _is_of_event(gap) else ()))


def _is_of_event(gap: Gap) -> bool:
    """Whether the subject is a pronoun for a thing, or a noun that the corpus shows to occur."""
    subject = subject_of(gap.sentence, gap.head)
    if subject is None or subject.pos != "n":
        return subject is not None and subject.lemma in ("it", "this", "that")
    verbs = ("occurred", "occurs", "occur", "took place", "takes place", "happened")
    return any(load_counts().phrase(f"{subject.text.lower()} {verb}") for verb in verbs)


def _is_description(gap: Gap, index: int) -> bool:
    """Whether the parser's noun after "be" is an adjective: it is singular, has no article, and can be one."""
    token = gap.sentence.tokens[index]
    if token.pos != "n":
        return token.pos == "a" and not children(gap.sentence, index, "det")
    is_bare = token.tag == "NN" and not children(gap.sentence, index, "det", "poss")
    return is_bare and bool(load_lexicon().senses(token.text.lower(), "a"))


def _for_circumstance(gap: Gap, verbs_of_place: tuple[str, ...]) -> tuple[str, ...]:
    """A place takes "stand" or "lie", a state such as "in use" only "remain", and "that is, ..." nothing."""
    sentence, verb = gap.sentence, gap.head
    if any(word_at(sentence, i) in _PLACES for i in children(sentence, verb, "advmod")):
        return verbs_of_place
    prepositions = [i for i in children(sentence, verb, "prep") if i > verb]
    if not prepositions or word_at(sentence, gap.stop) == ",":
        return ()
    nouns = children(sentence, prepositions[0], "pobj")
    is_place = any(sentence.tokens[i].tag != "NN" or children(sentence, i, "det", "poss") for i in nouns)
    preposition = word_at(sentence, prepositions[0])
    is_place &= preposition not in ("against", "for", "of", "like", "about", "as", "to", "from", "without")
    return verbs_of_place + _OF_STATE if is_place else _OF_STATE


def passive_verb(lemma: str) -> str | None:
    """The verb of a passive phrase: "make up" for "be made up"."""
    helper, _, rest = lemma.partition(" ")
    participle, space, particle = rest.partition(" ")
    verb = lemma_of(participle, "v") if helper == "be" and participle else participle
    return verb + space + particle if verb != participle else None


def with_participle(lemma: str) -> str:
    """People's substitutes come as lemmas, word by word: "be concern" stands for "be concerned"."""
    helper, _, rest = lemma.partition(" ")
    word, space, particle = rest.partition(" ")
    if helper != "be" or word not in lemmas_of(word, "v") or could_be(word, "ar") or word in word_set("prepositions"):
        return lemma
    return f"be {inflect(word, 'VBN')}{space}{particle}"


def needs_infinitive(lemma: str) -> bool:
    """Whether a phrase is like "be able", which is incomplete without one."""
    return lemma.startswith("be ") and place_share(lemma[3:], "a", Place.BEFORE_INFINITIVE) > 0.55
