"""Fitting a verb into a gap: its agreement, particle, object and preposition."""

from lexassist.language.parsing.clause_roles import Place, times_seen
from lexassist.language.parsing.constructions import Construction, Pattern
from lexassist.language.parsing.phrases import is_passive_with_as
from lexassist.language.parsing.syntax import dependents, subject_of, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.auxiliaries import (
    breaks_auxiliary_rule,
    is_pro_verb,
    is_progressive,
    linking_verbs_for,
    needs_infinitive,
    with_participle,
)
from lexassist.language.wording.clauses import (
    before_as,
    before_gerund,
    before_infinitive,
    toggle_to,
    with_as,
    with_second_object,
)
from lexassist.language.wording.phrasal_verbs import (
    OBJECT_PRONOUNS,
    as_prepositional,
    for_prepositional,
    includes_complement,
    with_particles,
    with_written_preposition,
)
from lexassist.language.wording.prepositions import governed_preposition, keeps_preposition, with_own_preposition
from lexassist.language.wording.role_counts import place_share, verb_fits
from lexassist.language.wording.valency import (
    TRANSITIVE,
    final_preposition,
    governs,
    is_typical,
    own_preposition,
    preposition_share,
    takes,
    uses,
)
from lexassist.language.wording.word_classes import could_be
from lexassist.language.wording.wording import Wording, rewrite
from lexassist.language.wording.written_construction import has_bare_infinitive, is_aside, written_construction
from lexassist.language.words.inflection import inflect, lemma_of, lemmas_of, split_at_head
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set

_WITHOUT_OBJECT = (Pattern.ALONE, Pattern.UNCLEAR, Pattern.INFINITIVE, Pattern.CLAUSE)
_OTHER_INFINITIVE = {Pattern.OBJECT_VERB: Pattern.OBJECT_INFINITIVE, Pattern.OBJECT_INFINITIVE: Pattern.OBJECT_VERB}
_BEFORE_GERUND = {"succeed": "in", "persist": "in", "insist": "on", "dream": "of", "think": "of", "count": "on"}
_BEFORE_GERUND |= {"assist": "in", "aid": "in", "contribute": "to"}
_NOT_VERBS = OBJECT_PRONOUNS | {"that", "which", "who", "the", "a", "an"}
_NEGATIONS = frozenset({"not", "never", "cannot"})
_JUDGING = frozenset({"consider", "deem", "judge", "think", "find", "call", "term", "label", "name"})
_JUDGING_WITH_AS = {"regard", "view", "see", "treat", "perceive", "describe", "address", "think of", "refer to"}
_SUPPLYING = frozenset({"provide", "supply", "furnish", "present"})
_OF_FUTURE = frozenset({"about", "set", "due", "bound", "supposed"})
_OF_BELIEF = frozenset({"convinced", "persuaded", "satisfied", "worried", "concerned"})
_MODALS = frozenset({"can", "could", "may", "might", "must", "shall", "should", "would", "will", "ought"})


def verb_wording(gap: Gap, lemma: str) -> Wording | None:
    construction = written_construction(gap)
    verb = split_at_head(lemma, "v")[1]
    is_negated = "n't" in lemma or not _NEGATIONS.isdisjoint(lemma.split(" "))
    if lemma.partition(" ")[0] in _NOT_VERBS or is_negated or is_pro_verb(gap):
        return None
    if lemma in word_set("prepositions") and gap.token.dep == "prep":  # "following", "after"
        return Wording(lemma) if dependents(gap, "pobj") else None
    if gap.lemma == "go" and lemma in _OF_FUTURE:  # "is going to land"
        return Wording(lemma) if construction.pattern is Pattern.INFINITIVE and is_progressive(gap) else None
    if verb in _MODALS or not (verb == "be" or could_be(verb, "v") or load_lexicon().senses(lemma, "v")):
        return _as_adjective(gap, lemma, construction)
    if not load_lexicon().senses(lemma, "v") and verb not in lemmas_of(verb, "v"):
        lemma = lemma_of(lemma, "v")
    lemma = with_participle(lemma)
    if gap.lemma == "be":
        return Wording(inflect(lemma, gap.tag)) if lemma in linking_verbs_for(gap) else None
    if breaks_auxiliary_rule(gap, lemma, construction.pattern) or not verb_fits(gap, lemma):
        return None
    if gap.stop - gap.first > 1 and lemma.partition(" ")[2] == gap.lemma.partition(" ")[2]:  # "log in", "sign in"
        return Wording(_agreeing_form(gap, lemma))
    if gap.stop - gap.first == 2 and is_passive_with_as(gap.sentence, gap.head):
        return before_as(gap, lemma)
    if needs_infinitive(lemma) and construction.pattern is not Pattern.INFINITIVE:
        return None
    if has_bare_infinitive(gap):
        return _before_bare_infinitive(gap, lemma, _agreeing_form(gap, lemma))
    wording = _with_complement(gap, lemma, _agreeing_form(gap, lemma), construction)
    return wording and with_particles(gap, lemma, wording)


def _before_bare_infinitive(gap: Gap, lemma: str, form: str) -> Wording | None:
    """Turn "helps explain" into "serves to explain" or "aids in explaining"."""
    if lemma in _BEFORE_GERUND:
        return before_gerund(gap, form, _BEFORE_GERUND[lemma])
    if lemma in ("help", "go", "come", "dare"):
        return Wording(form)
    return Wording(f"{form} to") if is_typical(lemma, Pattern.INFINITIVE) else None


def _as_adjective(gap: Gap, lemma: str, construction: Construction) -> Wording | None:
    """An adjective can replace a participle that is used as one: "was surprised", "a growing need"."""
    if gap.word.lower() in _OF_BELIEF and gap.tag == "VBN" and gap.after.lower == "that":
        return Wording(lemma) if takes(f"be {lemma}", Pattern.CLAUSE) else None  # "was sure that"
    is_verbal = dependents(gap, "dobj", "agent", "xcomp", "ccomp") or is_progressive(gap)
    is_participle = construction.pattern is Pattern.PASSIVE or gap.tag == "VBG"
    is_bare = is_participle and not is_verbal and construction.preposition is None and could_be(gap.word.lower(), "a")
    describes = is_bare or gap.token.dep in ("amod", "acomp", "oprd")
    describes = describes and governed_preposition(gap, construction) is None
    return Wording(lemma) if describes and load_lexicon().senses(lemma, "a") else None


def _agreeing_form(gap: Gap, lemma: str) -> str:
    first, space, rest = inflect(lemma, gap.tag).partition(" ")
    if first in ("was", "are") and (subject := subject_of(gap.sentence, gap.head)):
        word = subject.text.lower()
        if first == "are" and word == "i" and subject.tag == "PRP":
            first = "am"
        elif first == "was" and (subject.tag.endswith("S") or word in ("we", "you", "they", "these", "those", "both")):
            first = "were"
    return first + space + rest


def _with_complement(gap: Gap, lemma: str, form: str, construction: Construction) -> Wording | None:
    pattern = construction.pattern
    governed = governed_preposition(gap, construction)
    if gap.token.dep == "amod":
        return Wording(form) if _can_modify(gap, lemma, form) else None
    if pattern is Pattern.OBJECT_PREDICATE and gap.lemma in _JUDGING and lemma in _JUDGING_WITH_AS:
        return with_as(gap, form)
    if kept := with_written_preposition(gap, lemma, form, pattern):
        return kept
    can_end = pattern is Pattern.ALONE and governed is None and lemma.rpartition(" ")[2] in word_set("particles")
    is_complete = can_end and lemma in load_lexicon() and takes(lemma, pattern)
    if (preposition := final_preposition(lemma)) and not is_complete:
        return as_prepositional(gap, form, preposition, construction, governed)
    if includes_complement(lemma) and pattern not in _WITHOUT_OBJECT:
        return None
    if governed is not None and pattern in (Pattern.ALONE, Pattern.UNCLEAR):
        return for_prepositional(gap, lemma, form, construction, governed)
    if not takes(lemma, pattern) and (lemma, pattern) != ("be", Pattern.OBJECT):
        return _in_other_pattern(gap, lemma, form, construction)
    if governed is None or keeps_preposition(gap, lemma, construction, governed):
        return Wording(form)
    supplies = gap.lemma in _SUPPLYING and (word_at(gap.sentence, governed), pattern) == ("with", Pattern.OBJECT)
    if supplies and is_typical(lemma, Pattern.TWO_OBJECTS):
        return Wording(form, (rewrite(gap.sentence, governed, ""),))  # "provided us with food", "gave us food"
    changed = with_own_preposition(gap, lemma, form, construction, governed)
    is_required = word_at(gap.sentence, governed) == own_preposition(gap.lemma, "v", pattern)
    return changed or (None if is_required or _rejects_preposition(gap, lemma, governed) else Wording(form))


def _can_modify(gap: Gap, lemma: str, participle: str) -> bool:
    """Whether a participle can come before a noun: "the remaining guests", but not "the staying guests"."""
    if " " in lemma or gap.tag == "VBN":
        return " " not in lemma and takes(lemma, Pattern.PASSIVE)
    return times_seen(participle, "a") < 25 or place_share(participle, "a", Place.BEFORE_NOUN) > 0.005


def _in_other_pattern(gap: Gap, lemma: str, form: str, construction: Construction) -> Wording | None:
    """Fit a candidate that does not take the written verb's pattern, if a small change to the complement does it."""
    pattern = construction.pattern
    if pattern is Pattern.ALONE and is_aside(gap) and is_typical(lemma, Pattern.CLAUSE):
        return Wording(form)
    own = own_preposition(lemma, "v", Pattern.ALONE) if takes(lemma, Pattern.ALONE) else None
    if pattern is Pattern.INFINITIVE and (lemma in _BEFORE_GERUND or takes(lemma, Pattern.GERUND)):
        return before_gerund(gap, form, _BEFORE_GERUND.get(lemma))
    if pattern is Pattern.GERUND and takes(lemma, Pattern.INFINITIVE) and not takes(lemma, Pattern.PREDICATE):
        return before_infinitive(gap, form)
    if pattern is Pattern.OBJECT_INFINITIVE and gap.tag == "VBN" and not dependents(gap, "dobj"):
        is_purpose = word_at(gap.sentence, gap.stop + 1) not in ("be", "have")  # "was created to carry more"
        if is_purpose and takes(lemma, Pattern.PASSIVE):
            return Wording(form)
    if pattern is Pattern.TWO_OBJECTS and governs(lemma, "v", Pattern.OBJECT, "with"):
        return with_second_object(gap, form)
    if pattern in _OTHER_INFINITIVE and is_typical(lemma, _OTHER_INFINITIVE[pattern]):
        return toggle_to(gap, form)
    if pattern is Pattern.OBJECT_INFINITIVE and takes(lemma, Pattern.CLAUSE) and takes(lemma, Pattern.OBJECT):
        clause = dependents(gap, "xcomp", "ccomp")[-1:]
        return Wording(form) if clause and word_at(gap.sentence, clause[0]) == "be" else None  # "was found to be"
    if gap.after.lower in ("like", "as") and is_typical(lemma, Pattern.PREDICATE):
        return Wording(form) if is_typical(gap.lemma, Pattern.PREDICATE) else None  # "seems like"
    return as_prepositional(gap, f"{form} {own}", own, construction, None) if own and _object_follows(gap) else None


def _rejects_preposition(gap: Gap, lemma: str, preposition: int) -> bool:
    word = word_at(gap.sentence, preposition)
    is_unseen = all(preposition_share(lemma, "v", pattern, word) < 0.01 for pattern in TRANSITIVE)
    return (word in ("of", "with") or (word in ("to", "into") and is_unseen)) and uses(lemma, "v") >= 100


def _object_follows(gap: Gap) -> bool:
    objects = dependents(gap, "dobj")
    if gap.after.lower in (",", "("):
        return False
    return written_construction(gap).pattern is Pattern.OBJECT and (not objects or objects[-1] > gap.head)
