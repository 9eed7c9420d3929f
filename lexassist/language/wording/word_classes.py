"""Whether a candidate belongs to a word class at all."""

from functools import lru_cache

from lexassist.language.words.inflection import lemmas_of, split_at_head
from lexassist.language.words.lexicon import Relation, load_lexicon
from lexassist.language.words.word_lists import word_set


@lru_cache(100_000)
def could_be(lemma: str, classes: str) -> bool:
    """False only for a word that is known, and known never to be one of these parts of speech."""
    known = load_lexicon().parts_of_speech(lemma)
    if not known and " " in lemma:
        if "n" not in classes:
            return True
        return lemma.partition(" ")[0] not in word_set("function_words") and could_be(split_at_head(lemma, "n")[1], "n")
    if not known and classes == "v" and "-" in lemma:
        return lemma.partition("-")[0] in word_set("prefixes")
    if lemma in word_set("function_words"):
        return "r" in classes and "r" in known
    known += "".join(pos for pos in "nvar" if lemmas_of(lemma, pos))
    return not known or any(pos in known for pos in classes)


@lru_cache(20_000)
def is_descriptive(adjective: str) -> bool:
    """Whether an adjective names a quality, as "truthful" does, and does not just classify, as "federal" does."""
    lexicon = load_lexicon()
    links = (link for sense in lexicon.senses(adjective, "a")[:1] for link in lexicon.related(sense.synset))
    return any(relation is Relation.SIMILAR for relation, _ in links)
