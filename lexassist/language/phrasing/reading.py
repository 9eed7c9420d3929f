"""The construction of the written verb, with the parser's usual slips put right."""

from functools import lru_cache

from lexassist.language.constructions import Construction, Pattern, construction_of
from lexassist.language.phrasing.habits import is_typical, takes, uses
from lexassist.language.syntax import children, word_at
from lexassist.language.tokens import Gap
from lexassist.language.usage import load_usage
from lexassist.language.word_lists import word_set

_OPEN_A_CLAUSE = frozenset({"that", "whether", "i", "he", "she", "we", "they"})
_INSTRUMENTAL = frozenset({"use", "employ", "utilize", "utilise", "apply"})
_FORMS_OF_BE = frozenset({"be", "am", "is", "are", "was", "were", "been", "being"})


@lru_cache(256)
def written_construction(gap: Gap) -> Construction:
    found = construction_of(gap.sentence, gap.head, gap.stop, gap.tag)
    if of_phrase := _phrase_construction(gap, found):
        return of_phrase
    following = gap.sentence.tokens[gap.stop : gap.stop + 1]
    describes = any(token.tag in ("JJ", "JJR", "RBR") and token.head == gap.head for token in following)
    if describes and found.pattern is not Pattern.PASSIVE and is_typical(gap.lemma, Pattern.PREDICATE):
        return Construction(Pattern.PREDICATE)  # "grew deeper"
    if _describes_its_subject(gap):
        return Construction(Pattern.OBJECT_PREDICATE)  # "is considered difficult"
    is_passive, objects = children(gap.sentence, gap.head, "auxpass"), children(gap.sentence, gap.head, "dobj")
    if found.pattern is Pattern.OBJECT and (not takes(gap.lemma, found.pattern) or _is_no_object(gap)):
        return Construction(Pattern.UNCLEAR)
    if found.pattern is Pattern.PASSIVE and not is_passive and not takes(gap.lemma, found.pattern):
        return found._replace(pattern=Pattern.UNCLEAR)  # a past tense, tagged as a participle
    if found.pattern is Pattern.OBJECT_INFINITIVE and objects and gap.lemma in _INSTRUMENTAL:
        return Construction(Pattern.OBJECT)  # "used a key to open it": any verb can have a purpose
    if found.pattern in (Pattern.ALONE, Pattern.UNCLEAR) and _infinitive_follows(gap):
        return Construction(Pattern.INFINITIVE)
    if found.pattern is Pattern.UNCLEAR and _has_no_object(gap, found):
        return found._replace(pattern=Pattern.ALONE)
    if found.pattern in (Pattern.OBJECT, Pattern.PASSIVE) or is_typical(gap.lemma, found.pattern):
        return found
    if found.pattern is Pattern.CLAUSE and word_at(gap.sentence, gap.stop) in _OPEN_A_CLAUSE:
        return found
    # The parse is probably wrong, or what follows is not the verb's own: "was changed to carry more".
    if objects:
        return Construction(Pattern.OBJECT)
    if not is_passive and _has_no_object(gap, found):
        return found._replace(pattern=Pattern.ALONE)
    return found._replace(pattern=Pattern.PASSIVE if is_passive else Pattern.UNCLEAR)


def _phrase_construction(gap: Gap, found: Construction) -> Construction | None:
    last = gap.stop - 1
    if last <= gap.head:
        return None
    if any(token.tag == "VBG" for token in gap.sentence.tokens[gap.stop : gap.stop + 1]):
        return Construction(Pattern.GERUND)  # "look forward to seeing"
    if children(gap.sentence, last, "pobj", "pcomp"):  # "look after": its object is the phrase's
        return Construction(Pattern.OBJECT)
    if last in children(gap.sentence, gap.head, "dobj"):  # "take place"
        return Construction(Pattern.ALONE, found.preposition)
    if last in children(gap.sentence, gap.head, "ccomp", "acomp", "oprd"):  # "make sure"
        return Construction(Pattern.UNCLEAR)
    return None


def _describes_its_subject(gap: Gap) -> bool:
    """Whether a passive has an adjective straight after it, wherever the parser hangs that."""
    following = gap.sentence.tokens[gap.stop : gap.stop + 2]
    if gap.tag != "VBN" or not following or following[0].tag != "JJ" or following[-1].pos == "n":
        return False
    is_passive = any(word_at(gap.sentence, gap.first - back) in _FORMS_OF_BE for back in (1, 2))
    return is_passive and is_typical(gap.lemma, Pattern.OBJECT_PREDICATE)


def _infinitive_follows(gap: Gap) -> bool:
    """Whether "to" and a verb come next, and this verb often takes them."""
    tags = [token.tag for token in gap.sentence.tokens[gap.stop : gap.stop + 2]]
    if gap.lemma in ("go", "come"):  # "went to help" gives a purpose
        return False
    return tags == ["TO", "VB"] and load_usage().of(gap.lemma, "v")[Pattern.INFINITIVE] > uses(gap.lemma, "v") * 0.1


def _is_no_object(gap: Gap) -> bool:
    """Whether the parser's object is a direction ("headed down the street") or a speaker ('"Why?" asked a man')."""
    if word_at(gap.sentence, gap.stop) in ("down", "up", "along", "across"):
        return is_typical(gap.lemma, Pattern.ALONE)
    before = [word_at(gap.sentence, gap.first - back) for back in (2, 1)]
    return gap.tag in ("VBD", "VBZ") and before[1] == '"' and before[0] in (",", "?", "!")


def _has_no_object(gap: Gap, found: Construction) -> bool:
    """Whether a preposition follows at once, and no earlier word could be the verb's object."""
    token = gap.sentence.tokens[gap.head]
    if found.preposition != gap.stop or gap.tag == "VBN" or word_at(gap.sentence, gap.stop) in ("as", "like"):
        return False
    if gap.lemma in word_set("intransitive"):
        return True
    is_displaced = any(other.tag in ("WP", "WDT") for other in gap.sentence.tokens[: gap.first])
    is_infinitive = word_at(gap.sentence, gap.first - 1) == "to"  # "easy to find in a shop"
    return not (is_displaced or is_infinitive or token.dep == "relcl") and takes(gap.lemma, Pattern.ALONE)
