"""Correcting the tagger's slips from a word's form and its neighbours, so that a replacement inflects rightly."""

from lexassist.language.constructions import Pattern
from lexassist.language.inflection import TAGS, lemma_of, lemmas_of, spellings
from lexassist.language.lexicon import load_lexicon
from lexassist.language.syntax import children, is_heading, subject_of, word_at
from lexassist.language.tokens import Sentence, Token
from lexassist.language.usage import load_usage
from lexassist.language.word_lists import frequency, word_set

_TAKE_PARTICIPLE = frozenset({"have", "be", "get", "'ve", "'s"})
_CLAUSES = frozenset({"ROOT", "ccomp", "relcl", "conj"})
_OBJECTS = frozenset({"a", "an", "the", "this", "these", "them", "its", "their", "our", "your"})
_OF_DEGREE = frozenset({"more", "less", "very", "too", "so", "quite", "pretty", "rather"})
_MODIFIERS = frozenset({"compound", "amod", "nmod"})


def repaired(sentence: Sentence, index: int) -> tuple[str, str]:
    """The lemma and the tag of a token."""
    token = sentence.tokens[index]
    word = token.text.lower()
    pos = _part_of_speech(sentence, index) if token.pos else _content_class(token)
    if not pos or not word.isalpha():
        return token.lemma, token.tag
    lemmas = lemmas_of(word, pos)
    readings = [(lemma, tag) for lemma in lemmas for tag in TAGS[pos] if word in spellings(lemma, tag)]
    if not readings:
        return (word if token.tag in ("NN", "NNP", "JJ", "RB") else token.lemma), token.tag
    tags = [tag for _, tag in readings]
    if pos == "v":
        tag = _verb_tag(sentence, index, tags)
    else:
        common = token.tag.replace("NNP", "NN")
        tag = common if common in tags else tags[0]
    fitting = [lemma for lemma, other in readings if other == tag]
    lemma = token.lemma if token.lemma in fitting else max(fitting, key=frequency)
    if tag == "NNS" and (lemma_of(word, "n") == word or word == "people"):
        lemma = word
    return lemma, (token.tag if token.tag.startswith("NNP") and is_name(sentence, index) else tag)


def is_name(sentence: Sentence, index: int) -> bool:
    """Whether a capital marks this token as a name, and not just as part of a heading or the start of a sentence."""
    token = sentence.tokens[index]
    explained = index == 0 or not token.text[0].isupper() or is_heading(sentence)
    return not explained or not any(_uses(token.text.lower(), pos) for pos in TAGS)


def _part_of_speech(sentence: Sentence, index: int) -> str:
    token = sentence.tokens[index]
    word = token.text.lower()
    if token.tag.startswith("NNP"):
        if is_name(sentence, index):
            return "n"
        if token.dep in _MODIFIERS and _uses(word, "a") > _uses(word, "n"):
            return "a"
    if token.pos == "v" and _stands_as_noun(sentence, index) and lemmas_of(word, "n"):
        return "n"
    if token.pos == "n" and _stands_as_verb(sentence, index) and lemmas_of(word, "v"):
        return "v"
    if token.pos == "a" and word.endswith("ed") and children(sentence, index, "dobj") and lemmas_of(word, "v"):
        return "v"
    if token.tag == "NN" and word_at(sentence, index - 1) in _OF_DEGREE and _is_graded_noun(sentence, index):
        return "a"
    if token.pos == "a" and token.dep == "advmod" and _uses(word, "r"):
        return "r"
    if token.pos == "r" and _stands_as_adjective(sentence, index) and _uses(word, "a") > _uses(word, "r"):
        return "a"
    if lemmas_of(word, token.pos):
        return token.pos
    if token.pos == "n" and word.endswith("ing") and token.dep in ("compound", "pobj", "nsubj", "dobj", "conj"):
        return "v" if lemmas_of(word, "v") else "n"
    likeliest = max(TAGS, key=lambda pos: _uses(word, pos))
    return likeliest if _uses(word, likeliest) else token.pos


def _content_class(token: Token) -> str:
    """The class of a word that is tagged as a grammatical one but is not used as one: "sure", "about 60", "back"."""
    word = token.text.lower()
    if token.dep in ("advmod", "quantmod", "prt", "intj", "ROOT") and _uses(word, "r"):
        return "r"
    if word in word_set("function_words") or token.tag not in ("UH", "FW", "PRP", "MD", "XX", "ADD", "SYM"):
        return ""
    likeliest = max(TAGS, key=lambda pos: _uses(word, pos))
    is_grammatical = token.dep == "aux" or word in ("mine", "one")
    return likeliest if _uses(word, likeliest) and not is_grammatical else ""


def _stands_as_noun(sentence: Sentence, index: int) -> bool:
    token, following = sentence.tokens[index], sentence.tokens[index + 1 : index + 2]
    if token.tag in ("VBG", "VBN"):
        return False
    if word_at(sentence, index - 1) == "(" and token.lemma != "see":  # "(grant 1234)"
        return any(other.tag in ("NNP", "CD") for other in following)
    if word_at(sentence, index - 1) == "to" and _uses(token.text.lower(), "n") and not _uses(token.text.lower(), "v"):
        return True
    after_determiner = word_at(sentence, index - 1) in ("a", "an", "the", "every", "my", "our", "their")
    return token.tag != "VBD" and (after_determiner or token.dep in ("compound", "amod", "dobj", "pobj"))


def _stands_as_verb(sentence: Sentence, index: int) -> bool:
    """Whether the tagger's noun has an object ("key to understanding this"), or a verb's place and a verb's habits."""
    token, word = sentence.tokens[index], word_at(sentence, index)
    if children(sentence, index, "det", "poss", "amod"):
        return False
    following = word_at(sentence, index + 1)
    if word.endswith("ing"):
        joins_verb = following in ("and", "or") and any(t.tag == "VBG" for t in sentence.tokens[index + 2 : index + 3])
        return word_at(sentence, index - 1) in word_set("prepositions") and (following in _OBJECTS or joins_verb)
    follows_subject = index > 0 and sentence.tokens[index - 1].tag in ("NN", "NNP", "CD", "JJ")
    if token.tag != "NNS" or not follows_subject:
        return False
    if following in _OBJECTS:
        return token.dep in _CLAUSES | {"advcl"}
    takes_verb = any(other.tag == "TO" for other in sentence.tokens[index + 1 : index + 2])
    return takes_verb and _uses(word, "v") > _uses(word, "n")


def _is_graded_noun(sentence: Sentence, index: int) -> bool:
    """Whether the tagger's noun after "more" or "very" is an adjective: "is more diffuse", but "has more light"."""
    word = word_at(sentence, index)
    is_predicate = sentence.tokens[index].dep in ("attr", "acomp") and not children(sentence, index, "det")
    return bool(_uses(word, "a")) and (is_predicate or not _uses(word, "n"))


def _stands_as_adjective(sentence: Sentence, index: int) -> bool:
    """Whether the tagger's adverb describes a noun: "a score higher than ours", "they call him proud"."""
    token = sentence.tokens[index]
    follows_noun = token.tag == "RBR" and index > 0 and sentence.tokens[index - 1].tag == "NN"
    return token.dep in ("oprd", "acomp") or (follows_noun and token.head == index - 1)


def _uses(word: str, pos: str) -> int:
    """SemCor's count of the word as a common word of this class, plus one for each sense."""
    senses = [sense for lemma in lemmas_of(word, pos) for sense in load_lexicon().senses(lemma, pos)]
    return sum(sense.uses + 1 for sense in senses if not sense.capitalised)


def _verb_tag(sentence: Sentence, index: int, possible: list[str]) -> str:
    token = sentence.tokens[index]
    fallback = ("VBN", "VBD") if token.pos != "v" else ("VBD", "VBN", "VB")
    wishes = (*_tags_from_context(sentence, index), token.tag, *fallback)
    return next((tag for tag in wishes if tag in possible), possible[0])


def _tags_from_context(sentence: Sentence, index: int) -> tuple[str, ...]:
    token = sentence.tokens[index]
    helpers = [sentence.tokens[i] for i in children(sentence, index, "aux", "auxpass") if i < index]
    if helpers:
        return _tags_after(helpers[-1])
    previous = next((other for other in reversed(sentence.tokens[:index]) if other.tag != "RB"), None)
    if previous and previous.lemma in ("have", "be") and previous.dep in ("aux", "auxpass"):
        return _tags_after(previous)
    subjects = children(sentence, index, "nsubj", "nsubjpass")
    if not subjects and token.dep == "conj" and sentence.tokens[token.head].pos == "v":
        partner = sentence.tokens[token.head]
        shares_helper = partner.tag == "VBN" and children(sentence, token.head, "auxpass")
        if shares_helper and children(sentence, index, "dobj"):
            return ("VBD",)
        return () if shares_helper else (partner.tag,)
    if subjects and token.dep in _CLAUSES and not children(sentence, index, "agent"):
        subject = subject_of(sentence, index)
        is_singular = subject is not None and (subject.tag in ("NN", "NNP") or subject.lemma in ("he", "she", "it"))
        if token.tag in ("VBP", "VB") and is_singular and token.dep != "ccomp":
            return ("VBD",)
        if token.tag == "VBN" and (token.dep != "ccomp" or children(sentence, index, "dobj")):
            return ("VBD",)
    if token.tag == "VBD" and (token.dep == "amod" or (not subjects and children(sentence, index, "agent"))):
        return ("VBN",)
    is_naming = not subjects and children(sentence, index, "oprd") and not children(sentence, index, "dobj")
    if token.tag == "VBD" and token.dep in ("advcl", "acl") and is_naming:  # "a zone, called Freeport"
        return ("VBN",)
    return ("VBN",) if token.tag == "VBD" and _lacks_its_object(sentence, index) else ()


def _lacks_its_object(sentence: Sentence, index: int) -> bool:
    """Whether a verb that needs an object follows a noun and has none, as a participle does: "the code shown here"."""
    token, following = sentence.tokens[index], word_at(sentence, index + 1)
    if token.dep not in ("ROOT", "acl", "csubj") or children(sentence, index, "dobj", "ccomp", "xcomp", "prt"):
        return False
    counts = load_usage().of(token.lemma, "v")
    is_transitive = counts[Pattern.OBJECT] + counts[Pattern.PASSIVE] > 8 * (counts[Pattern.ALONE] + 2)
    is_placed = following in word_set("prepositions") or following in ("here", "there")
    return index > 0 and sentence.tokens[index - 1].pos == "n" and is_placed and is_transitive


def _tags_after(helper: Token) -> tuple[str, ...]:
    if helper.text.lower() == "'d":
        return ()
    return ("VBN", "VBG") if helper.lemma in _TAKE_PARTICIPLE else ("VB", "VBN")
