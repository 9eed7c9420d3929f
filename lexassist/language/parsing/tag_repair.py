"""Correcting the tagger's errors from a word's form and its neighbours, so that a replacement inflects correctly."""

from lexassist.language.parsing.syntax import children, is_heading, tag_at, word_at
from lexassist.language.parsing.tokens import Sentence, Token
from lexassist.language.parsing.verb_tags import CLAUSES, verb_tag
from lexassist.language.words.inflection import TAGS, lemma_of, lemmas_of, spellings
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import frequency, word_set

_OBJECTS = frozenset({"a", "an", "the", "this", "these", "them", "its", "their", "our", "your"})
_OF_DEGREE = frozenset({"more", "less", "very", "too", "so", "quite", "pretty", "rather"})
_COUNTING = frozenset({"few", "many", "couple", "dozen"})
_MODIFIERS = frozenset({"compound", "amod", "nmod"})


def repaired(sentence: Sentence, index: int) -> tuple[str, str]:
    """The lemma and the tag of a token."""
    token = sentence.tokens[index]
    word = token.lower
    pos = _part_of_speech(sentence, index) if token.pos else _content_class(token)
    if not pos or not word.isalpha():
        return token.lemma, token.tag
    lemmas = lemmas_of(word, pos)
    readings = [(lemma, tag) for lemma in lemmas for tag in TAGS[pos] if word in spellings(lemma, tag)]
    if not readings:
        return (word if token.tag in ("NN", "NNP", "JJ", "RB") else token.lemma), token.tag
    tags = [tag for _, tag in readings]
    if pos == "v":
        tag = verb_tag(sentence, index, readings)
    else:
        common = token.tag.replace("NNP", "NN")
        tag = common if common in tags else tags[0]
    fitting = [lemma for lemma, other in readings if other == tag]
    lemma = token.lemma if token.lemma in fitting else max(fitting, key=frequency)
    if tag == "NNS" and (lemma_of(word, "n") == word or word == "people"):
        lemma = word
    return lemma, (token.tag if token.tag.startswith("NNP") and _is_name(sentence, index) else tag)


def _is_name(sentence: Sentence, index: int) -> bool:
    """Whether a capital marks this token as a name, and not just as part of a heading or the start of a sentence."""
    token = sentence.tokens[index]
    explained = index == 0 or not token.text[0].isupper() or is_heading(sentence)
    return not explained or not _commonest_class(token.lower)


def _part_of_speech(sentence: Sentence, index: int) -> str:
    token = sentence.tokens[index]
    word = token.lower
    if token.tag.startswith("NNP"):
        if _is_name(sentence, index):
            return "n"
        if token.dep in _MODIFIERS and _uses(word, "a") > _uses(word, "n"):
            return "a"
    if token.pos == "v" and _is_noun(sentence, index) and lemmas_of(word, "n"):
        return "n"
    if token.pos == "n" and _is_verb(sentence, index) and lemmas_of(word, "v"):
        return "v"
    if token.pos == "a" and word.endswith("ed") and _has_object(sentence, index) and lemmas_of(word, "v"):
        return "v"
    if token.tag == "NN" and _noun_is_adjective(sentence, index):
        return "a"
    is_before_participle = tag_at(sentence, index + 1) == "VBN"
    if word in ("better", "best") and is_before_participle and token.dep != "amod":  # "are better thought of as"
        return "r"
    if token.pos == "a" and token.dep == "advmod" and _uses(word, "r"):
        return "r"
    if token.pos == "r" and _adverb_is_adjective(sentence, index) and _uses(word, "a") > _uses(word, "r"):
        return "a"
    if lemmas_of(word, token.pos):
        return token.pos
    if token.pos == "n" and word.endswith("ing") and token.dep in ("compound", "pobj", "nsubj", "dobj", "conj"):
        return "v" if lemmas_of(word, "v") else "n"
    return _commonest_class(word) or token.pos


def _content_class(token: Token) -> str:
    """The open class of a word that is tagged as a function word but not used as one: "sure", "about 60", "back"."""
    word = token.lower
    if token.dep in ("advmod", "quantmod", "prt", "intj", "ROOT") and _uses(word, "r"):
        return "r"
    if word in word_set("function_words") or token.tag not in ("UH", "FW", "PRP", "MD", "XX", "ADD", "SYM"):
        return ""
    return "" if token.dep == "aux" or word in ("mine", "one") else _commonest_class(word)


def _commonest_class(word: str) -> str:
    return max(("", *TAGS), key=lambda pos: _uses(word, pos))


def _is_noun(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    if token.tag in ("VBG", "VBN"):
        return False
    if word_at(sentence, index - 1) == "(" and token.lemma != "see":  # "(grant 1234)"
        return tag_at(sentence, index + 1) in ("NNP", "CD")
    if word_at(sentence, index - 1) == "to" and _uses(token.lower, "n") and not _uses(token.lower, "v"):
        return True
    after_determiner = word_at(sentence, index - 1) in ("a", "an", "the", "every", "my", "our", "their")
    return token.tag != "VBD" and (after_determiner or token.dep in ("compound", "amod", "dobj", "pobj"))


def _is_verb(sentence: Sentence, index: int) -> bool:
    """Whether a word tagged as a noun is a verb: "key to understanding this", "an agreement purports"."""
    token, word = sentence.tokens[index], word_at(sentence, index)
    if determiners := children(sentence, index, "det", "poss", "amod"):  # "an agreement purports"
        is_singular = word_at(sentence, determiners[0]) in ("a", "an", "each", "this")
        is_counted = any(t.tag == "CD" or t.lemma in _COUNTING for t in sentence.tokens[determiners[0] : index])
        return token.tag == "NNS" and is_singular and not is_counted and sentence.tokens[index - 1].tag == "NN"
    following = word_at(sentence, index + 1)
    if word.endswith("ing"):
        joins_verb = following in ("and", "or") and tag_at(sentence, index + 2) == "VBG"
        return word_at(sentence, index - 1) in word_set("prepositions") and (following in _OBJECTS or joins_verb)
    if token.tag == "NN" and word_at(sentence, index - 1) == "to":  # "to access all features"
        return following in _OBJECTS | {"all"} and _uses(word, "v") > 0
    if token.tag != "NNS" or tag_at(sentence, index - 1) not in ("NN", "NNP", "CD", "JJ"):  # no subject precedes it
        return False
    if following in _OBJECTS:
        return token.dep in CLAUSES | {"advcl"}
    return tag_at(sentence, index + 1) == "TO" and _uses(word, "v") > _uses(word, "n")


def _has_object(sentence: Sentence, index: int) -> bool:
    """Whether a word tagged as an adjective has an object: "interested you", "has complicated our task"."""
    tags = [token.tag for token in sentence.tokens[index + 1 : index + 3]]
    is_perfect = sentence.at(index - 1).lemma == "have"
    return bool(children(sentence, index, "dobj")) or (is_perfect and (tags[:1] in (["DT"], ["PRP$"]) or "POS" in tags))


def _noun_is_adjective(sentence: Sentence, index: int) -> bool:
    """Whether a word tagged as a noun is an adjective: "is more diffuse", "kept it secret", not "has more light"."""
    word, role = word_at(sentence, index), sentence.tokens[index].dep
    if not _uses(word, "a") or children(sentence, index, "det", "poss"):
        return False
    is_graded = word_at(sentence, index - 1) in _OF_DEGREE
    return role in ("oprd", "acomp") or (is_graded and (role == "attr" or not _uses(word, "n")))


def _adverb_is_adjective(sentence: Sentence, index: int) -> bool:
    """Whether a word tagged as an adverb is an adjective: "a score higher than ours", "they call him proud"."""
    token = sentence.tokens[index]
    follows_noun = token.tag == "RBR" and tag_at(sentence, index - 1) == "NN"
    is_placed = word_at(sentence, index + 1) == "to" or word_at(sentence, index - 1) == "it"
    is_judged = is_placed and sentence.tokens[token.head].lemma in ("find", "make", "think", "consider", "deem")
    return token.dep in ("oprd", "acomp") or is_judged or (follows_noun and token.head == index - 1)


def _uses(word: str, pos: str) -> int:
    """SemCor's count of the word as a common word of this class, plus one for each sense."""
    senses = [sense for lemma in lemmas_of(word, pos) for sense in load_lexicon().senses(lemma, pos)]
    return sum(sense.uses + 1 for sense in senses if not sense.capitalised)
