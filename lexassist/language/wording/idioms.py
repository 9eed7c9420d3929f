"""Words that a set expression binds: "in search of", "far from", "take effect", "step by step"."""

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
def set_frame(gap: Gap) -> str | None:
    """The prepositions beside the word, with {} for the word, if the corpus often has it so."""
    word, count = gap.word.lower(), load_counts().phrase
    frames = _frames(gap).items()
    return next((frame for frame, share in frames if count(frame.format(word)) >= max(12, count(word) * share)), None)


def _frames(gap: Gap) -> dict[str, float]:
    """Each frame, longest first, with the share of the word's uses that makes it set."""
    before, after = word_at(gap.sentence, gap.first - 1), word_at(gap.sentence, gap.stop)
    governs_next = after in word_set("prepositions") and gap.sentence.tokens[gap.stop].head == gap.head
    if gap.pos == "r":
        return {f"{{}} {after}": 0.05} if after in ("from", "of") or (governs_next and after == "with") else {}
    is_bare = gap.tag == "NN" and gap.sentence.tokens[gap.head].dep == "pobj"
    if not is_bare or before in ("of", "as") or before not in word_set("prepositions"):
        return {}
    return ({f"{before} {{}} {after}": 0.03} if governs_next else {}) | {
        f"{before} {{}}": 0.02 if before == "at" else 0.15
    }


@lru_cache(20_000)
def fills(frame: str, word: str) -> bool:
    count = load_counts().phrase
    return count(frame.format(word)) >= max(1, count(word) * (0.02 if frame.count(" ") == 1 else 0.002))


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
    pair = gap.sentence.tokens[verb : verb + 2] if gap.stop - gap.first == 1 and verb >= 0 else ()
    if len(pair) < 2 or pair[0].lemma not in _LIGHT_VERBS or (pair[1].tag, pair[1].dep) != ("NN", "dobj"):
        return None
    words = pair[0].lemma, pair[1].text.lower()
    return words if load_lexicon().senses(" ".join(words), "v") else None


def twin_of(gap: Gap) -> int | None:
    """The other half of "step by step" or "from door to door", which has to change too."""
    for step in (1, -1):
        is_joined = gap.tag == "NN" and word_at(gap.sentence, gap.first + step) in _JOINERS
        if is_joined and word_at(gap.sentence, gap.first + 2 * step) == gap.word.lower():
            return gap.first + 2 * step
    return None
