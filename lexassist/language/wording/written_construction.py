"""The construction of the written verb, corrected for the parser's usual errors."""

from functools import lru_cache

from lexassist.language.parsing.clause_roles import Place
from lexassist.language.parsing.constructions import Construction, Pattern, construction_of
from lexassist.language.parsing.syntax import children, dependents, tag_at, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.role_counts import written_place
from lexassist.language.wording.valency import TRANSITIVE, governs, is_typical, own_preposition, takes, uses
from lexassist.language.words.inflection import lemmas_of
from lexassist.language.words.word_lists import word_set

_OPEN_A_CLAUSE = frozenset({"that", "whether", "i", "he", "she", "we", "they"})
_INSTRUMENTAL = frozenset({"use", "employ", "utilize", "utilise", "apply"})
_OF_CIRCUMSTANCE = frozenset({"way", "time", "day", "year", "moment", "place", "reason"})
_MEASURES = ("fold", "%", "percent", "little", "much")
_FORMS_OF_BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being"})


@lru_cache(256)
def written_construction(gap: Gap) -> Construction:
    found = _corrected_construction(gap)
    if found.pattern in (Pattern.ALONE, Pattern.UNCLEAR) and (governed := _governed_anywhere(gap)) is not None:
        return found._replace(preposition=governed)
    if found.pattern is Pattern.OBJECT and _describes_its_object(gap):
        return Construction(Pattern.OBJECT_PREDICATE)
    if found.pattern is Pattern.UNCLEAR and " " not in gap.lemma and uses(gap.lemma, "v") >= 50:
        return found._replace(pattern=_likeliest_pattern(gap))
    return found


def has_bare_infinitive(gap: Gap) -> bool:
    """Whether an infinitive without "to" follows, as in "helps explain"."""
    if gap.lemma == "dare":
        return bool(gap.after.pos) and gap.after.text in lemmas_of(gap.after.text, "v")
    return gap.lemma == "help" and gap.after.tag in ("VB", "VBP")


def is_aside(gap: Gap) -> bool:
    """Whether the verb is parenthetical or reports a quotation: "I swear", "'No,' she replied"."""
    is_parenthetical = gap.before.lower == "i" and not gap.after.lower.isalnum()
    return written_place(gap) is Place.QUOTING or (is_parenthetical and takes(gap.lemma, Pattern.CLAUSE))


def _governed_anywhere(gap: Gap) -> int | None:
    """The preposition that the verb governs, adjacent or not: "depends in part on luck", "on which it depends"."""
    sentence, own = gap.sentence, own_preposition(gap.lemma, "v", Pattern.ALONE)
    amounts = [i for i in dependents(gap, "dobj") if word_at(sentence, i) in ("little", "much")]
    for index in (i for owner in (gap.head, *amounts) for i in children(sentence, owner, "prep")):
        word = word_at(sentence, index)
        is_near = index >= gap.stop and all(token.pos in ("r", "a") for token in sentence.tokens[gap.stop : index])
        is_displaced = index > gap.head or tag_at(sentence, index + 1).startswith("W")
        if (is_near and governs(gap.lemma, "v", Pattern.ALONE, word)) or (is_displaced and word == own):
            return index
    return None


def _likeliest_pattern(gap: Gap) -> Pattern:
    """For an unclear parse, the pattern of a verb that nearly always, or never, has an object."""
    alone, total = uses(gap.lemma, "v", Pattern.ALONE), uses(gap.lemma, "v")
    transitive = uses(gap.lemma, "v", *TRANSITIVE) / total
    if (transitive > 0.25 and _has_object_before(gap)) or (transitive > 0.6 and alone < total * 0.1):
        return Pattern.OBJECT
    return Pattern.ALONE if gap.lemma in word_set("intransitive") and alone > total * 0.4 else Pattern.UNCLEAR


def _corrected_construction(gap: Gap) -> Construction:
    found = construction_of(gap.sentence, gap.head, gap.stop, gap.tag)
    if of_phrase := _phrase_construction(gap, found):
        return of_phrase
    describes = gap.after.tag in ("JJ", "JJR", "RBR") and gap.after.head == gap.head
    describes &= not dependents(gap, "dobj") or not dependents(gap, "oprd")
    if describes and found.pattern is not Pattern.PASSIVE and is_typical(gap.lemma, Pattern.PREDICATE):
        return Construction(Pattern.PREDICATE)  # "grew deeper"
    if _describes_its_subject(gap):
        return Construction(Pattern.OBJECT_PREDICATE)  # "is considered difficult"
    is_passive, objects = dependents(gap, "auxpass"), dependents(gap, "dobj")
    if found.pattern is Pattern.OBJECT and (not takes(gap.lemma, found.pattern) or _object_is_misparsed(gap)):
        return Construction(Pattern.UNCLEAR)
    if found.pattern is Pattern.PASSIVE and not is_passive and not takes(gap.lemma, found.pattern):
        return found._replace(pattern=Pattern.UNCLEAR)  # a past tense, tagged as a participle
    has_instrument = objects if found.pattern is Pattern.OBJECT_INFINITIVE else _is_relative(gap)
    has_infinitive = found.pattern in (Pattern.OBJECT_INFINITIVE, Pattern.INFINITIVE)
    if has_infinitive and has_instrument and gap.lemma in _INSTRUMENTAL:
        return Construction(Pattern.OBJECT)  # "used a key to open it": any verb can have a purpose
    if found.pattern in (Pattern.ALONE, Pattern.UNCLEAR) and _infinitive_follows(gap):
        return Construction(Pattern.INFINITIVE)
    if found.pattern is Pattern.UNCLEAR and _has_no_object(gap, found):
        return found._replace(pattern=Pattern.ALONE)
    if found.pattern is Pattern.OBJECT_PREDICATE and objects and _names_its_object(gap):
        return Construction(Pattern.OBJECT)
    if found.pattern is Pattern.CLAUSE and _relative_follows(gap) and is_typical(gap.lemma, Pattern.ALONE):
        return Construction(Pattern.ALONE)
    if found.pattern in TRANSITIVE or is_typical(gap.lemma, found.pattern):
        return found
    if found.pattern is Pattern.CLAUSE and gap.after.lower in _OPEN_A_CLAUSE:
        return found
    # The parse is probably wrong, or what follows is not the verb's own: "was changed to carry more".
    if objects:
        return Construction(Pattern.OBJECT)
    if not is_passive and _has_no_object(gap, found):
        return found._replace(pattern=Pattern.ALONE)
    return found._replace(pattern=Pattern.PASSIVE if is_passive else Pattern.UNCLEAR)


def _has_object_before(gap: Gap) -> bool:
    """Whether its object precedes it: "the food that we eat", not "the way we eat" or "the table we eat at"."""
    if not _is_relative(gap) or gap.parent.lemma in _OF_CIRCUMSTANCE:
        return False
    before = [gap.sentence.tokens[i] for i in dependents(gap, "advmod", "prep") if i < gap.head]
    is_stranded = any(not children(gap.sentence, i, "pobj", "pcomp") for i in dependents(gap, "prep"))
    return not is_stranded and not any(token.tag in ("WRB", "IN") for token in before)


def _describes_its_object(gap: Gap) -> bool:
    """Whether the parser missed an adjective after a long object: "made the code, data and notes available"."""
    later = gap.sentence.tokens[gap.stop : gap.stop + 14] if gap.lemma in ("make", "render", "keep") else ()
    for before, token, after in zip(later, later[1:], later[2:], strict=False):
        if token.tag in ("VBZ", "VBP", "VBD", "VB", "MD"):
            return False
        if token.tag == "JJ" and before.pos in ("n", "r") and after.tag in (".", "IN", "TO"):
            return True
    return False


def _names_its_object(gap: Gap) -> bool:
    """Whether what is parsed as an object predicate is a name in apposition: "hired coach Ann Lee"."""
    is_named = any(gap.sentence.tokens[i].tag == "NNP" for i in dependents(gap, "oprd"))
    return is_named and uses(gap.lemma, "v", Pattern.OBJECT_PREDICATE) < uses(gap.lemma, "v") * 0.06


def _is_relative(gap: Gap) -> bool:
    """Whether it is in a relative clause whose head noun may be its object: "the key that we use"."""
    subjects = dependents(gap, "nsubj")
    return gap.token.dep == "relcl" and any(gap.sentence.tokens[i].tag[0] != "W" for i in subjects)


def _phrase_construction(gap: Gap, found: Construction) -> Construction | None:
    last = gap.stop - 1
    if last <= gap.head:
        return None
    if gap.after.tag == "VBG":
        return Construction(Pattern.GERUND)  # "look forward to seeing"
    if children(gap.sentence, last, "pobj", "pcomp"):  # "look after": its object is the phrase's
        return Construction(Pattern.OBJECT)
    if last in dependents(gap, "dobj"):  # "take place"
        return Construction(Pattern.ALONE, found.preposition)
    if last in dependents(gap, "ccomp", "acomp", "oprd"):  # "make sure"
        return Construction(Pattern.UNCLEAR)
    return None


def _describes_its_subject(gap: Gap) -> bool:
    """Whether an adjective directly follows a passive, wherever the parser attaches it."""
    following = gap.sentence.tokens[gap.stop : gap.stop + 2]
    if gap.tag != "VBN" or not following or following[0].tag != "JJ" or following[-1].pos == "n":
        return False
    is_passive = any(word_at(gap.sentence, gap.first - back) in _FORMS_OF_BE for back in (1, 2))
    return is_passive and is_typical(gap.lemma, Pattern.OBJECT_PREDICATE)


def _infinitive_follows(gap: Gap) -> bool:
    """Whether "to" and a verb come next, and this verb often takes them."""
    is_purpose = gap.lemma in ("go", "come")  # "went to help"
    if is_purpose or (gap.after.tag, tag_at(gap.sentence, gap.stop + 1)) != ("TO", "VB"):
        return False
    needed = uses(gap.lemma, "v") * (0.1 if is_typical(gap.lemma, Pattern.ALONE) or _is_relative(gap) else 0.02)
    return uses(gap.lemma, "v", Pattern.INFINITIVE) > needed


def _relative_follows(gap: Gap) -> bool:
    """Whether the "that" after it is a subject: "books appeared that sold well"."""
    is_before_verb = tag_at(gap.sentence, gap.stop + 1) in ("VBD", "VBZ", "VBP", "MD")
    return gap.after.lower == "that" and is_before_verb


def _object_is_misparsed(gap: Gap) -> bool:
    """Whether the parser's object is a direction ("headed down the street"), a measure ("rose 5%") or a speaker."""
    if gap.after.lower in ("down", "up", "along", "across"):
        return is_typical(gap.lemma, Pattern.ALONE)
    if any(word_at(gap.sentence, i).endswith(_MEASURES) for i in dependents(gap, "dobj")):
        return is_typical(gap.lemma, Pattern.ALONE)
    return gap.before.lower == '"' and written_place(gap) is Place.QUOTING


def _has_no_object(gap: Gap, found: Construction) -> bool:
    """Whether a preposition follows at once, and no earlier word could be the verb's object."""
    if found.preposition != gap.stop or gap.tag == "VBN" or gap.after.lower in ("as", "like"):
        return False
    if gap.lemma in word_set("intransitive"):
        return True
    is_displaced = any(other.tag in ("WP", "WDT") for other in gap.sentence.tokens[: gap.first])
    is_infinitive = gap.before.lower == "to"  # "easy to find in a shop"
    return not (is_displaced or is_infinitive or gap.token.dep == "relcl") and takes(gap.lemma, Pattern.ALONE)
