"""From a lemma to the form that a gap needs, and back."""

from functools import lru_cache

from lemminflect import getAllLemmas, getInflection


@lru_cache(200_000)
def base_form(word: str) -> str:
    """The likeliest lemma of a lower-case word, out of context."""
    lemmas = getAllLemmas(word)
    return str(next((lemmas[pos][0] for pos in ("VERB", "NOUN", "ADJ", "ADV") if pos in lemmas), word))


@lru_cache(200_000)
def lemma_of(word: str, pos: str) -> str:
    """The lemma of a lower-case word or phrase, read as this part of speech."""
    upos = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}.get(pos)
    return str(getAllLemmas(word).get(upos, [word])[0])


@lru_cache(200_000)
def inflect(lemma: str, tag: str) -> str:
    """The form of a lower-case word or phrase for a Penn tag."""
    if tag[:2] not in ("NN", "VB", "JJ", "RB") or tag in ("NN", "NNP", "VB", "JJ", "RB"):
        return lemma
    words = lemma.split(" ")
    head = 0 if tag[0] == "V" else -1
    words[head] = (getInflection(words[head], tag) or [words[head]])[0]
    return " ".join(words)
