"""The verbs that are also auxiliaries, such as "be", "have" and "do", as the written word or the candidate."""

from functools import lru_cache

from lexassist.language.corpus.counts import load_counts
from lexassist.language.parsing.clause_roles import Place
from lexassist.language.parsing.constructions import Pattern
from lexassist.language.parsing.syntax import children, dependents, subject_of, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.role_counts import place_share
from lexassist.language.wording.valency import TRANSITIVE, takes
from lexassist.language.wording.word_classes import could_be
from lexassist.language.words.inflection import inflect, lemma_of, lemmas_of, split_at_head
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set, word_table

_RESISTING = frozenset({"avoid", "resist", "stop", "refrain", "escape", "forbear"})
_PLACES = frozenset({"where", "here", "there", "nearby", "outside", "inside", "everywhere", "elsewhere", "somewhere"})
_OF_STATE = ("remain", "stay", "seem to be", "appear to be", "prove to be", "turn out to be")
_AFTER_THERE = ("exist", "remain", "seem to be", "appear to be")


def is_pro_verb(gap: Gap) -> bool:
    """Whether "do", "have" or "be" stands for an earlier verb: "before doing so", "more than it would have"."""
    if gap.lemma not in ("do", "have", "be"):
        return False
    if gap.after.lower == "so":
        is_degree = gap.after.head == gap.stop + 1 and gap.sentence.tokens[gap.stop + 1].pos in ("a", "r")
        return gap.lemma == "do" and not is_degree  # "did so well"
    compares = any(word_at(gap.sentence, i) in ("as", "than") for i in range(gap.first - 5, gap.first))
    ends = not gap.after.lower.isalnum() or gap.after.lower in ("in", "for", "with", "at")
    return compares and ends and not dependents(gap, "dobj", "attr", "acomp")


def breaks_auxiliary_rule(gap: Gap, lemma: str, pattern: Pattern) -> bool:
    """Whether a rule of "be", "have", "do", "let" or "help" forbids the candidate. Counts do not show these."""
    verb = lemma if lemma.startswith("let ") else split_at_head(lemma, "v")[1]
    if gap.lemma == "have" and any(gap.sentence.tokens[i].tag == "VBN" for i in dependents(gap, "ccomp")):
        has_subject = any(i < gap.head for i in dependents(gap, "nsubj"))  # not "had it been"
        return verb not in ("get", "keep") or (gap.token.tag == "VBD" and not has_subject)
    if gap.lemma == "help" and pattern is Pattern.GERUND:  # "cannot help laughing"
        return verb not in _RESISTING
    if gap.lemma in ("have", "use") and pattern is Pattern.INFINITIVE and lemma != "be":  # "has to", "used to"
        return not takes(lemma, pattern)
    if gap.lemma == "make sense" and gap.after.lower in ("to", "that"):
        return not lemma.startswith("be ") and lemma not in ("help", "pay")
    if verb == "be":
        is_modal = lemma == "be" and pattern is Pattern.INFINITIVE  # "is to leave", unlike "is apt to leave"
        return is_modal or pattern is Pattern.PASSIVE or _has_do(gap) or is_progressive(gap)
    if verb == "do":
        return gap.lemma in ("have", "own", "possess", "hold")
    if verb == "remain" and pattern is Pattern.INFINITIVE:
        return word_at(gap.sentence, gap.stop + 1) != "be"
    return verb == "let" and pattern in TRANSITIVE and gap.lemma not in ("rent", "lease")


def _has_do(gap: Gap) -> bool:
    """Whether it has "do" as its auxiliary, other than in a command: "do not be late" is fine."""
    has_do = any(gap.sentence.tokens[i].lemma == "do" for i in dependents(gap, "aux"))
    return has_do and subject_of(gap.sentence, gap.head) is not None


def is_progressive(gap: Gap) -> bool:
    return gap.tag == "VBG" and bool(dependents(gap, "aux"))


@lru_cache(256)
def linking_verbs_for(gap: Gap) -> tuple[str, ...]:
    """The verbs that can replace this "be", given its complement."""
    verbs = word_table("linking_verbs")
    subjects = dependents(gap, "nsubj", "expl")
    is_question = bool(subjects) and subjects[0] > gap.head
    is_modal = dependents(gap, "xcomp") and not dependents(gap, "acomp", "attr")  # "is to leave"
    if is_question or is_modal or any(i > gap.head for i in dependents(gap, "neg")):
        return ()  # another verb would need "do"
    if dependents(gap, "expl"):
        return _AFTER_THERE
    nouns = dependents(gap, "attr")
    if dependents(gap, "acomp") or any(_is_adjective(gap, i) for i in nouns):
        return verbs["predicate"]
    if nouns:  # no adverb comes between another verb and its object
        transitive = () if gap.stop in dependents(gap, "advmod") else verbs["noun"]
        return transitive + tuple(word for word in verbs["predicate"] if word not in ("look", "sound", "feel"))
    if dependents(gap, "ccomp") and gap.after.lower != ",":
        return ("remain", "seem to be", "appear to be")
    return _for_adverbial(gap, verbs["place"] + (verbs["event"] if _has_event_subject(gap) else ()))


def _has_event_subject(gap: Gap) -> bool:
    """Whether the subject is "it", "this" or "that", or a noun that precedes "occurred" or the like in the corpus."""
    subject = subject_of(gap.sentence, gap.head)
    if subject is None or subject.pos != "n":
        return subject is not None and subject.lemma in ("it", "this", "that")
    verbs = ("occurred", "occurs", "occur", "took place", "takes place", "happened")
    return any(load_counts().phrase(f"{subject.text.lower()} {verb}") for verb in verbs)


def _is_adjective(gap: Gap, index: int) -> bool:
    """Whether the parser's noun after "be" is an adjective: it is singular, has no article, and can be one."""
    token = gap.sentence.tokens[index]
    if token.pos != "n":
        return token.pos == "a" and not children(gap.sentence, index, "det")
    is_bare = token.tag == "NN" and not children(gap.sentence, index, "det", "poss")
    return is_bare and bool(load_lexicon().senses(token.text.lower(), "a"))


def _for_adverbial(gap: Gap, verbs_of_place: tuple[str, ...]) -> tuple[str, ...]:
    """For "be" with an adverbial: a place allows "stand" or "lie", and a state such as "in use" only "remain"."""
    sentence = gap.sentence
    if any(word_at(sentence, i) in _PLACES for i in dependents(gap, "advmod")):
        return verbs_of_place
    prepositions = [i for i in dependents(gap, "prep") if i > gap.head]
    if not prepositions or gap.after.lower == ",":
        return ()
    nouns = children(sentence, prepositions[0], "pobj")
    is_place = any(sentence.tokens[i].tag != "NN" or children(sentence, i, "det", "poss") for i in nouns)
    preposition = word_at(sentence, prepositions[0])
    is_place &= preposition not in ("against", "for", "of", "like", "about", "as", "to", "from", "without")
    return verbs_of_place + _OF_STATE if is_place else _OF_STATE


def passive_verb(lemma: str) -> str | None:
    """The verb of a passive phrase: "make up" for "be made up"."""
    auxiliary, _, rest = lemma.partition(" ")
    participle, space, particle = rest.partition(" ")
    verb = lemma_of(participle, "v") if auxiliary == "be" and participle else participle
    return verb + space + particle if verb != participle else None


def with_participle(lemma: str) -> str:
    """Turn "be concern" into "be concerned": the labelled sets lemmatise each word of a phrase."""
    auxiliary, _, rest = lemma.partition(" ")
    word, space, particle = rest.partition(" ")
    is_verb = word in lemmas_of(word, "v") and not could_be(word, "ar") and word not in word_set("prepositions")
    return f"be {inflect(word, 'VBN')}{space}{particle}" if auxiliary == "be" and is_verb else lemma


def needs_infinitive(lemma: str) -> bool:
    """Whether a phrase is like "be able", which is incomplete without one."""
    return lemma.startswith("be ") and place_share(lemma[3:], "a", Place.BEFORE_INFINITIVE) > 0.55
