"""A word repeated within a few sentences, where another would do as well."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from lexassist.engine.findings.rule import Detection, Lookup, ParagraphContext, Rule
from lexassist.engine.options import Genre, Level
from lexassist.engine.results import FindingKind
from lexassist.engine.suggest.alternatives import list_alternatives
from lexassist.engine.suggest.preferences import HouseStyle, Preference, Preferences, glossary_preferences
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.phrases import gap_at, particle_of
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.word_classes import is_descriptive
from lexassist.language.words.inflection import base_form, forms_of
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import frequency, word_set
from lexassist.text.quotations import quotations

_REACH = {Level.QUIET: 20, Level.NORMAL: 30, Level.THOROUGH: 45}  # tokens from one use to the next
_FICTION_REACH = 1.5  # times as far
_TERM_USES, _TERM_EXCESS = 3, 6  # uses elsewhere, and times the word's rate in general English
# The shares of running English below which a second use is heard: of an adverb in -ly, and in fiction of any word.
_RARE_ADVERB = 1.5e-4
_RARE_IN_FICTION = {"a": 2e-4, "r": 2e-4, "v": 1.2e-4, "n": 5e-6}
_PAIRED = frozenset({"partly", "partially", "half", "sometimes", "alternately", "equally"})  # "partly …, and partly"
_MOST_EARLIER = 3  # earlier uses that a use is compared with
_OFFERED_BEFORE = Preference(-3.0, "It heads the list for an earlier use nearby.")
_NUMBERS = {2: "twice", 3: "three times", 4: "four times", 5: "five times"}


class _Use(NamedTuple):
    gap: Gap
    position: int  # in tokens; negative in the paragraph before


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for run, gaps in _repetitions(context):
        count = _NUMBERS.get(len(run), f"{len(run)} times")
        yield from (Detection(gap, f"You use “{run[0].gap.lemma}” {count} in quick succession.") for gap in gaps)


def _preferences(lookup: Lookup, detection: Detection) -> Preferences:
    """Demote the words that head the lists of the marked uses just before, so that each use gets another word."""
    context, gap = lookup.context, detection.gap
    run = next(gaps for _, gaps in _repetitions(context) if gap in gaps)
    glossary = context.style.glossary
    listed, style = glossary_preferences(glossary, gap.lemma), HouseStyle(glossary, dialect=None)
    options = replace(lookup.options, top=0, details=False)
    offered: dict[str, Preference] = {}
    for earlier in run[: run.index(gap)][-_MOST_EARLIER:]:
        for entry in list_alternatives(replace(lookup.query, gap=earlier), options, style, listed | offered)[:1]:
            if entry.wording.lemma not in glossary.avoided_lemmas:
                offered[entry.wording.lemma] = _OFFERED_BEFORE
    return offered | listed


def _repetitions(context: ParagraphContext) -> Iterator[tuple[list[_Use], list[Gap]]]:
    """Each run that a reader would notice, and the uses to mark in this paragraph."""
    for run in _runs(context):
        if not any(context.is_in_focus(use.gap) for use in run):
            continue
        lemma, pos = run[0].gap.lemma, run[0].gap.pos
        echoes = _without_deliberate(run, context.style.genre)
        fewest = _fewest_uses(run[0].gap, context.style.genre) + (context.level is Level.QUIET)
        if len(echoes) >= fewest and has_alternatives(lemma, pos) and not _is_term(context, run):
            marked = (use.gap for use in echoes[1:] if use.position >= 0)
            yield run, [gap_at(gap.sentence, gap.span) or gap for gap in marked]  # a verb with its particle


def _runs(context: ParagraphContext) -> Iterator[list[_Use]]:
    """Runs of uses of one word, each within `_REACH` of the one before, that end in this paragraph."""
    positions, position = {}, 0
    for sentence in context.sentences:
        positions[sentence.start], position = position, position + len(sentence.tokens)
    uses = [_Use(gap, positions[gap.sentence.start] + gap.first) for gap in context.gaps if not context.is_speech(gap)]
    position = 0
    for sentence in reversed(context.previous[-3:] if _is_running_text(context) else ()):
        position -= len(sentence.tokens)
        uses[:0] = [_Use(gap, position + gap.first) for gap in content_gaps(sentence)]
    runs: defaultdict[tuple[str, str], list[list[_Use]]] = defaultdict(list)
    reach = _REACH[context.level] * (_FICTION_REACH if context.style.genre is Genre.FICTION else 1)
    for use in uses:
        own = runs[use.gap.lemma, use.gap.pos]
        if own and use.position - own[-1][-1].position <= reach:
            own[-1].append(use)
        else:
            own.append([use])
    return (run for own in runs.values() for run in own if len(run) > 1 and run[-1].position >= 0)


def _is_running_text(context: ParagraphContext) -> bool:
    """Whether the paragraph before ends as a sentence does. Words of a heading, list item or reply recur on purpose."""
    has_speech = context.style.genre is Genre.FICTION and any(quotations(one.text) for one in context.previous)
    return bool(context.previous) and context.previous[-1].text.endswith((".", "!", "?")) and not has_speech


def _without_deliberate(run: list[_Use], genre: Genre | None) -> list[_Use]:
    """Leave out uses in a set phrase, and uses that are parallel to an earlier one, as in a list."""
    kept: list[_Use] = []
    for use in run:
        is_parallel = any(_is_parallel(use.gap, other.gap, genre) for other in kept[-_MOST_EARLIER:])
        if not is_parallel and not _is_in_set_phrase(use.gap, genre):
            kept.append(use)
    return kept


def _is_in_set_phrase(gap: Gap, genre: Genre | None) -> bool:
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    if gap.pos == "v":
        is_phrasal = genre is not Genre.FICTION and particle_of(sentence, gap.head) is not None
        return token.dep in ("amod", "prep") or is_phrasal
    if gap.pos == "n":
        return token.dep == "compound" or bool(children(sentence, gap.head, "compound", "nummod"))
    return gap.tag not in ("JJ", "RB") or f"{gap.lemma} {word_at(sentence, gap.stop)}" in load_lexicon()


def _is_parallel(gap: Gap, other: Gap, genre: Genre | None) -> bool:
    """A repeated pair of words is a term or an epithet. But a story that repeats an action is heard to."""
    partner, is_action = _partner(gap), genre is Genre.FICTION and gap.pos in "vr"
    if partner and partner == _partner(other) and not is_action:
        return True
    roles = {one.sentence.tokens[one.head].dep for one in (gap, other)}
    is_list = _is_in_list(gap) and (len(roles) == 1 or "conj" in roles) and not _joins_clauses(gap)
    return gap.sentence is other.sentence and (is_list or gap.lemma in _PAIRED or abs(gap.first - other.first) < 3)


def _joins_clauses(gap: Gap) -> bool:
    """Whether it is an adverb of a verb, so that "and" joins two events and not the items of a list."""
    tokens = gap.sentence.tokens
    return gap.pos == "r" and tokens[tokens[gap.head].head].pos == "v"


def _partner(gap: Gap) -> str | None:
    """The word that a modifier modifies, or a verb's object."""
    tokens = gap.sentence.tokens
    if tokens[gap.head].dep in ("amod", "advmod"):
        return tokens[tokens[gap.head].head].lemma
    return next((tokens[i].lemma for i in children(gap.sentence, gap.head, "dobj", "amod") if tokens[i].pos), None)


def _is_in_list(gap: Gap) -> bool:
    token = gap.sentence.tokens[gap.head]
    return "conj" in (token.dep, gap.sentence.tokens[token.head].dep)


def _fewest_uses(gap: Gap, genre: Genre | None) -> int:
    """A reader notices an unusual word sooner than an everyday one, and expects a noun to recur.

    A story's words are heard, so it can repeat them least, and academic text must keep to its terms.
    """
    lemma, pos = gap.lemma, gap.pos
    share = sum(map(frequency, forms_of(lemma, pos)))
    if (pos == "r" and lemma.endswith("ly") and share < _RARE_ADVERB) or lemma in word_set("striking"):
        return 2
    if genre is Genre.FICTION and share < _RARE_IN_FICTION[pos]:
        return 2
    if lemma in word_set("everyday"):
        return 3 if genre is Genre.FICTION else 5
    is_narrated = genre is Genre.FICTION or (genre is Genre.GENERAL and gap.tag == "VBD")
    is_expected = pos in "nv" and not is_narrated
    return 4 if is_expected and lemma not in word_set("vague") else 3


@lru_cache(20_000)
def has_alternatives(lemma: str, pos: str) -> bool:
    """False for a word that readers do not notice, such as "say", or that only classifies, such as "federal"."""
    lexicon = load_lexicon()
    senses = lexicon.senses(lemma, pos)
    if not senses or lemma in word_set("unnoticed"):
        return False
    if pos == "a":
        return is_descriptive(lemma)
    return bool(load_thesaurus().senses(lemma, pos)) or (pos != "n" and len(lexicon.members(senses[0].synset)) > 1)


def _is_term(context: ParagraphContext, run: list[_Use]) -> bool:
    gap = run[0].gap
    if gap.lemma in context.style.glossary.terms:
        return True
    if context.style.genre is Genre.FICTION:  # a word that a story keeps using is a habit, not a term
        return False
    if gap.pos == "n" and gap.lemma not in word_set("vague"):  # most likely it is what the passage is about
        return context.level is not Level.THOROUGH or context.is_term(gap.lemma)
    elsewhere = context.words.lemma_uses(base_form(gap.word.lower())) - len(run)
    return elsewhere >= max(_TERM_USES, _TERM_EXCESS * frequency(gap.lemma) * context.words.length)


RULE = Rule(FindingKind.REPEATED, _detect, preferences=_preferences)
