"""From a lemma to the form that a gap needs, and back. Everything here is in lower case."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.listed_forms import all_listed_forms, listed_forms, listed_lemmas
from lexassist.language.words.regular_forms import INFLECTED_TAGS, regular_form, regular_stems
from lexassist.language.words.word_lists import frequency, word_set, word_table

TAGS = {
    "n": ("NN", "NNS"),
    "v": ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG"),
    "a": ("JJ", "JJR", "JJS"),
    "r": ("RB", "RBR", "RBS"),
}
_PREFIX = re.compile(r"(?:re|un|over|under|out|mis|pre|co|fore|up|inter)-?(?=.{3})")
_SYLLABLE = re.compile(r"[aeiouy]+(?!$)|[aiouy]$|(?<=[^aeiou]l)e$")
# Adjectives whose form in -er is a noun or is not used.
_NEVER_SUFFIXED = frozenset({"common", "real", "right", "wrong", "just", "like", "ill", "fun", "prime", "huge", "lay"})
_COMPARED = {
    "good": ("better", "best"),
    "well": ("better", "best"),
    "bad": ("worse", "worst"),
    "badly": ("worse", "worst"),
    "far": ("further", "furthest"),
    "little": ("smaller", "smallest"),
    "many": ("more", "most"),
    "much": ("more", "most"),
}
_ONLY_PLURAL = frozenset({"goods", "thanks", "odds", "pants", "jeans", "remains", "riches", "earnings", "belongings"})
_OWN_BASE = frozenset({"evening", "means", "data", "media", "news", "its", "as", "us", "his", "during", "bit", "feed"})


@lru_cache(20_000)
def base_form(word: str) -> str:
    """The likeliest lemma of a word, out of context."""
    if word in _OWN_BASE:
        return word
    if word.endswith("s") and word in lemmas_of(word, "n") and len(lemmas_of(word, "n")) > 1:
        return lemma_of(word, "n")
    listed = listed_lemmas(word)
    lemmas = [lemma for pos in "vna" for lemma in lemmas_of(word, pos)]
    other = max((lemma for lemma in lemmas if lemma != word), key=frequency, default=word)
    is_lemma = any(word in group for group in listed.values()) or (not listed and word in load_lexicon())
    return word if is_lemma and frequency(other) * 2 < frequency(word) else other


@lru_cache(20_000)
def lemma_of(word: str, pos: str) -> str:
    """The lemma of a word or phrase, read as this part of speech."""
    before, head, after = split_at_head(word, pos)
    lemmas = lemmas_of(head, pos)
    if not lemmas or (pos == "n" and head in lemmas and _has_no_singular(head)):
        return word
    others = [lemma for lemma in lemmas if lemma != head]
    if others and pos == "n":  # "things" and "minutes" are listed as lemmas too
        lemmas = tuple(others)
    plurals = word_table("plurals") if pos == "n" else {}
    lemma = before + max(lemmas, key=lambda one: (head in plurals.get(one, ()), frequency(one))) + after
    lexicon = load_lexicon()
    return word if lexicon.senses(word, pos) and not lexicon.senses(lemma, pos) else lemma


@lru_cache(20_000)
def lemmas_of(word: str, pos: str) -> tuple[str, ...]:
    """Every lemma of this part of speech that has the word among its forms."""
    listed = listed_lemmas(word)
    if pos in listed or pos not in TAGS:
        return listed.get(pos, ())
    lexicon = load_lexicon()
    stems = [stem for tag in TAGS[pos] if tag in INFLECTED_TAGS for stem in regular_stems(word, tag)]
    if pos in "ar" and (listed or word in lexicon):  # "customer" is not the comparative of "custom"
        stems = [stem for stem in stems if not lexicon.senses(word, "n") and inflect(stem, "JJR")[:5] != "more "]
    known = [lemma for lemma in (word, *stems) if lexicon.senses(lemma, pos)]
    if known or listed or word in lexicon or pos in "ar":
        return tuple(dict.fromkeys(known))
    # A newer word, such as "datasets".
    likeliest = max(stems, key=frequency, default=word)
    is_new = frequency(likeliest) > frequency(word) / 3 and not listed_lemmas(likeliest)
    return (likeliest,) if stems and is_new else ()


@lru_cache(20_000)
def inflect(lemma: str, tag: str) -> str:
    """The form of a word or phrase for a Penn tag. A comparative may take two words: "more spacious"."""
    tag = "NNS" if tag == "NNPS" else tag
    if tag == "VBP" and lemma.partition(" ")[0] == "be":
        return "are" + lemma[2:]
    if tag not in INFLECTED_TAGS or not lemma:
        return lemma
    if tag[0] in "JR":
        return _compare(lemma, tag)
    before, head, after = split_at_head(lemma, "n" if tag == "NNS" else "v")
    return before + (_plural(head) if tag == "NNS" else _conjugate(head, tag)) + after


@lru_cache(20_000)
def forms_of(lemma: str, pos: str) -> frozenset[str]:
    """The lemma and every spelling of its inflections; "more" and "most" make no forms."""
    return frozenset({lemma}).union(*(spellings(lemma, tag) for tag in TAGS.get(pos, ())))


@lru_cache(20_000)
def all_forms(lemma: str) -> frozenset[str]:
    """The lemma's forms in every class that it has."""
    return frozenset({lemma}).union(*(forms_of(lemma, pos) for pos in load_lexicon().parts_of_speech(lemma)))


@lru_cache(20_000)
def spellings(lemma: str, tag: str) -> frozenset[str]:
    """The usual form for a tag, and any others: "learned" and "learnt"."""
    usual = inflect(lemma, tag)
    if tag[0] in "JR":
        return frozenset({usual, *listed_forms(lemma).get(tag, ())} - {f"more {lemma}", f"most {lemma}"})
    before, head, after = split_at_head(lemma, tag[0].lower())
    listed = listed_forms(head)
    others = listed.get(tag, ())
    if tag == "VBN" and not others:
        others = listed.get("VBD", ())
    elif tag == "VBN":  # the table drops second spellings such as "got" and "learnt"
        others += tuple(form for form in listed.get("VBD", ()) if form.endswith(("ed", "nt", "got", "mt", "lt")))
    return frozenset({usual, *(before + form + after for form in others if tag != "NNS" or form != head)})


def possible_lemmas(word: str) -> set[str]:
    """A superset of the words, known or not, that have a form beginning with this word."""
    found = {word[: len(word) - cut] + ending for cut in range(6) for ending in ("", "e", "y", "ie", "is", "an")}
    for prefix in ("", *_PREFIX.findall(word[:8])[:1]):
        found.update(prefix + lemma for lemma in _irregular_lemmas().get(word.removeprefix(prefix), ()))
    return found.union(*(forms_of(lemma, "v") for lemma in _irregular_lemmas().get(word, ())))


@cache
def _irregular_lemmas() -> dict[str, set[str]]:
    """From the first word of each form in any table to its lemmas."""
    own = (row for table in (word_table("plurals"), word_table("irregular_verbs"), _COMPARED) for row in table.items())
    lemmas = defaultdict(set)
    for lemma, forms in (*own, *all_listed_forms()):
        for form in filter(None, forms):
            lemmas[form.replace("-", " ").partition(" ")[0]].add(lemma)
    return dict(lemmas)


def split_at_head(phrase: str, pos: str) -> tuple[str, str, str]:
    """The word of a phrase that takes the ending, with what stands before and after it."""
    if phrase.isalpha() or listed_forms(phrase):
        return "", phrase, ""
    parts = re.split(r"([ -])", phrase)
    if pos == "v":
        index = parts.index(" ") - 1 if " " in parts else len(parts) - 1
        if index + 2 < len(parts) and _modifies_verb(parts[index], parts[index + 2]):
            index += 2
    else:  # "points of view", but "set-ups"
        links = (i for i in range(2, len(parts) - 1, 2) if parts[i] in word_set("prepositions"))
        index = next(links, len(parts) + 1) - 2
    return "".join(parts[:index]), parts[index], "".join(parts[index + 1 :])


def _has_no_singular(noun: str) -> bool:
    is_invariant = noun in word_table("plurals").get(noun, ())
    return is_invariant or noun in _OWN_BASE or noun.endswith(("ics", "ss")) or noun in _ONLY_PLURAL


def _modifies_verb(first: str, second: str) -> bool:
    is_modifier = "v" not in listed_lemmas(first) or first in ("fine", "double", "cross", "spot", "dry", "test")
    return is_modifier and "v" in listed_lemmas(second) and second not in word_set("particles")


def _plural(noun: str) -> str:
    if noun in word_table("plurals"):
        return word_table("plurals")[noun][0]
    singulars = [lemma for lemma in lemmas_of(noun, "n") if lemma != noun]
    if singulars and (noun.endswith("s") or noun not in lemmas_of(noun, "n")) and not noun.endswith("ss"):
        return noun
    listed = listed_forms(noun).get("NNS", ())
    changed = [form for form in listed if form != noun]
    if changed:
        return max(changed, key=frequency)
    if noun.endswith("s") and not noun.endswith(("ss", "us", "is", "as")):
        return noun
    if noun.endswith("man") and frequency(noun[:-2] + "en") >= frequency(noun + "s"):
        return noun[:-2] + "en"
    return regular_form(noun, "NNS")


def _conjugate(verb: str, tag: str) -> str:
    if verb in word_table("irregular_verbs") and tag in ("VBD", "VBN"):
        return word_table("irregular_verbs")[verb][tag == "VBN"]
    if verb.endswith("ic") and tag != "VBZ":  # the table has "mimiced"
        return regular_form(verb + "k", tag)
    listed = listed_forms(verb)
    forms = listed.get(tag) or (listed.get("VBD") if tag == "VBN" else None)
    if forms and (tag != "VBG" or (forms[0].endswith("ing") and forms[0] != verb)):
        doubled = verb + verb[-1] + forms[0].removeprefix(verb)  # the table has "programed"
        return doubled if tag != "VBZ" and frequency(doubled) > frequency(forms[0]) * 4 else forms[0]
    if "VB" not in listed and (lemmas := listed_lemmas(verb).get("v")) and verb not in lemmas:
        return _conjugate(lemmas[0], tag) if "VBZ" in listed_forms(lemmas[0]) else verb  # it was already inflected
    if (prefix := _PREFIX.match(verb)) and "VBZ" in listed_forms(verb[prefix.end() :]):
        return prefix[0] + _conjugate(verb[prefix.end() :], tag)
    regular = regular_form(verb, tag)
    return regular if tag == "VBZ" else max(regular, verb + verb[-1] + regular[len(verb) :], key=frequency)


def _compare(lemma: str, tag: str) -> str:
    superlative = tag.endswith("S")
    if lemma in _COMPARED:
        return _COMPARED[lemma][superlative]
    if lemma in ("more", "most", "less", "least") or lemma.startswith(("more ", "most ", "less ", "least ")):
        return lemma
    listed = listed_forms(lemma)
    kind = tag[:2]
    comparative, greatest = (listed.get(kind + end, (regular_form(lemma, kind + end),))[0] for end in "RS")
    if kind + "R" not in listed and any(other != lemma for other in listed_lemmas(lemma).get("a", ())):
        return lemma  # already compared
    is_short = len(_SYLLABLE.findall(lemma)) <= 1 or lemma.endswith("y")
    needed = frequency(lemma) * (0.0001 if is_short else 0.002)
    if lemma not in _NEVER_SUFFIXED and min(frequency(comparative), frequency(greatest)) > needed:
        return greatest if superlative else comparative
    return f"{'most' if superlative else 'more'} {lemma}"
