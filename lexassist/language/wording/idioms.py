"""Words inside fixed expressions: "in search of", "far from", "take effect", "step by step"."""

from functools import lru_cache

from lexassist.language.corpus.counts import load_counts
from lexassist.language.parsing.syntax import word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.words.inflection import forms_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import word_set

_LIGHT_VERBS = frozenset({"take", "make", "give", "pay", "keep", "lose", "set", "catch"})
_JOINERS = frozenset({"by", "to", "after", "in", "for", "upon"})


@lru_cache(256)
def idiom_template(gap: Gap) -> str | None:
    """A template such as "in {} of", if the corpus often has the written word with these prepositions."""
    word, count = gap.word.lower(), load_counts().phrase
    common = (one for one, share in _templates(gap).items() if count(one.format(word)) >= max(12, count(word) * share))
    return next(common, None)


def _templates(gap: Gap) -> dict[str, float]:
    """Each template, longest first, with the share of the word's uses that makes it a fixed expression."""
    before, after = gap.before.lower, gap.after.lower
    governs_next = after in word_set("prepositions") and gap.after.head == gap.head
    if gap.pos == "r":
        return {f"{{}} {after}": 0.05} if after in ("from", "of") or (governs_next and after == "with") else {}
    is_bare = gap.tag == "NN" and gap.token.dep == "pobj"
    if not is_bare or before in ("of", "as") or before not in word_set("prepositions"):
        return {}
    longer = {f"{before} {{}} {after}": 0.03} if governs_next else {}
    return longer | {f"{before} {{}}": 0.02 if before == "at" else 0.15}


@lru_cache(20_000)
def fits_template(template: str, word: str) -> bool:
    count = load_counts().phrase
    return count(template.format(word)) >= max(1, count(word) * (0.02 if template.count(" ") == 1 else 0.002))


def breaks_verb_idiom(gap: Gap, lemma: str) -> bool:
    """Whether the gap is half of "take effect" or "give way", and the corpus never has that with the candidate."""
    idiom = _verb_idiom(gap)
    if idiom is None:
        return False
    verb, noun = (lemma, idiom[1]) if gap.pos == "v" else (idiom[0], lemma)
    return not any(load_counts().phrase(f"{form} {noun}") for form in forms_of(verb, "v"))


@lru_cache(256)
def _verb_idiom(gap: Gap) -> tuple[str, str] | None:
    verb = gap.first - (gap.pos == "n")
    lemma, noun = gap.sentence.at(verb).lemma, gap.sentence.at(verb + 1)
    is_pair = gap.stop - gap.first == 1 and lemma in _LIGHT_VERBS and (noun.tag, noun.dep) == ("NN", "dobj")
    return (lemma, noun.lower) if is_pair and load_lexicon().senses(f"{lemma} {noun.lower}", "v") else None


def repeated_half(gap: Gap) -> int | None:
    """The other half of "step by step" or "from door to door", which has to change too."""
    for step in (1, -1):
        is_joined = gap.tag == "NN" and word_at(gap.sentence, gap.first + step) in _JOINERS
        if is_joined and word_at(gap.sentence, gap.first + 2 * step) == gap.word.lower():
            return gap.first + 2 * step
    return None
