"""Nouns that a set expression binds: "in search of", "by hand", "step by step"."""

from functools import lru_cache

from lexassist.language.counts import load_counts
from lexassist.language.syntax import children, word_at
from lexassist.language.tokens import Gap
from lexassist.language.word_lists import word_set

_JOINERS = frozenset({"by", "to", "after", "in", "for", "upon"})


@lru_cache(256)
def set_frame(gap: Gap) -> str | None:
    """The prepositions round a bare noun, with {} for the noun, if the corpus has it mostly so."""
    before, after = word_at(gap.sentence, gap.first - 1), word_at(gap.sentence, gap.stop)
    is_bare = gap.tag == "NN" and gap.sentence.tokens[gap.head].dep == "pobj"
    if not is_bare or before in ("of", "as") or before not in word_set("prepositions"):
        return None
    frames = [f"{before} {{}} {after}"] if children(gap.sentence, gap.head, "prep")[:1] == [gap.stop] else []
    word, count = gap.word.lower(), load_counts().phrase
    for frame, share in [*((frame, 0.03) for frame in frames), (f"{before} {{}}", 0.15)]:
        if count(frame.format(word)) >= max(12, count(word) * share):
            return frame
    return None


@lru_cache(20_000)
def fills(frame: str, noun: str) -> bool:
    count = load_counts().phrase
    return count(frame.format(noun)) >= max(1, count(noun) * (0.02 if frame.endswith("}") else 0.002))


def twin_of(gap: Gap) -> int | None:
    """The other half of "step by step" or "from door to door", which has to change too."""
    for step in (1, -1):
        is_joined = gap.tag == "NN" and word_at(gap.sentence, gap.first + step) in _JOINERS
        if is_joined and word_at(gap.sentence, gap.first + 2 * step) == gap.word.lower():
            return gap.first + 2 * step
    return None
