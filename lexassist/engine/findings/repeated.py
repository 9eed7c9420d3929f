"""A word repeated within a few sentences, where another would do as well."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from lexassist.engine.findings.rule import Detection, Lookup, ParagraphContext, Rule
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.engine.suggest.alternatives import list_alternatives
from lexassist.engine.suggest.preferences import Preference, Preferences, glossary_preferences
from lexassist.language.parsing.content_words import content_gaps
from lexassist.language.parsing.phrases import particle_of
from lexassist.language.parsing.syntax import children, word_at
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.word_classes import is_descriptive
from lexassist.language.words.inflection import base_form
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.thesaurus import load_thesaurus
from lexassist.language.words.word_lists import frequency, word_set

_REACH = {Level.QUIET: 20, Level.NORMAL: 30, Level.THOROUGH: 45}  # tokens from one use to the next
_TERM_USES, _TERM_EXCESS = 3, 6  # uses elsewhere, and times the word's rate in general English
_MOST_EARLIER = 3  # earlier uses that a use is compared with
_OFFERED_BEFORE = Preference(-3.0, "It heads the list for an earlier use nearby.")
_NUMBERS = {2: "twice", 3: "three times", 4: "four times", 5: "five times"}


class _Use(NamedTuple):
    gap: Gap
    position: int  # in tokens; negative in the paragraph before


def _detect(context: ParagraphContext) -> Iterator[Detection]:
    for uses, gaps in _repetitions(context):
        count = _NUMBERS.get(uses, f"{uses} times")
        yield from (Detection(gap, f"You use “{gap.lemma}” {count} in quick succession.") for gap in gaps)


def _preferences(lookup: Lookup, detection: Detection) -> Preferences:
    """Demote the words that head the lists of the marked uses just before, so that each use gets another word."""
    context, gap = lookup.context, detection.gap
    run = next(gaps for _, gaps in _repetitions(context) if gap in gaps)
    glossary = glossary_preferences(context.style.glossary, gap.lemma)
    options = replace(lookup.options, top=0, details=False)
    offered: dict[str, Preference] = {}
    for earlier in run[: run.index(gap)][-_MOST_EARLIER:]:
        for entry in list_alternatives(replace(lookup.query, gap=earlier), options, None, glossary | offered)[:1]:
            offered[entry.wording.lemma] = _OFFERED_BEFORE
    return offered | glossary


def _repetitions(context: ParagraphContext) -> Iterator[tuple[int, list[Gap]]]:
    """For each run that a reader would notice, its length and the uses to mark in this paragraph."""
    for run in _runs(context):
        lemma, pos = run[0].gap.lemma, run[0].gap.pos
        echoes = _without_deliberate(run)
        is_noticed = len(echoes) >= _fewest_uses(lemma, pos, context.level) and _has_alternatives(lemma, pos)
        if is_noticed and not _is_term(context, run):
            yield len(run), [use.gap for use in echoes[1:] if use.position >= 0]


def _runs(context: ParagraphContext) -> Iterator[list[_Use]]:
    """Runs of uses of one word, each within `_REACH` of the one before, that end in this paragraph."""
    positions, position = {}, 0
    for sentence in context.sentences:
        positions[sentence.start], position = position, position + len(sentence.tokens)
    uses = [_Use(gap, positions[gap.sentence.start] + gap.first) for gap in context.gaps]
    position = 0
    for sentence in reversed(context.previous[-3:] if _is_running_text(context) else ()):
        position -= len(sentence.tokens)
        uses[:0] = [_Use(gap, position + gap.first) for gap in content_gaps(sentence)]
    runs: defaultdict[tuple[str, str], list[list[_Use]]] = defaultdict(list)
    for use in uses:
        own = runs[use.gap.lemma, use.gap.pos]
        if own and use.position - own[-1][-1].position <= _REACH[context.level]:
            own[-1].append(use)
        else:
            own.append([use])
    return (run for own in runs.values() for run in own if len(run) > 1 and run[-1].position >= 0)


def _is_running_text(context: ParagraphContext) -> bool:
    """Whether the paragraph before ends as a sentence does. Words of a heading or list item recur on purpose."""
    return bool(context.previous) and context.previous[-1].text.endswith((".", "!", "?"))


def _without_deliberate(run: list[_Use]) -> list[_Use]:
    """Leave out uses in a set phrase, and uses that are parallel to an earlier one, as in a list."""
    kept: list[_Use] = []
    for use in run:
        if not _is_in_set_phrase(use.gap) and not any(
            _is_parallel(use.gap, other.gap) for other in kept[-_MOST_EARLIER:]
        ):
            kept.append(use)
    return kept


def _is_in_set_phrase(gap: Gap) -> bool:
    sentence, token = gap.sentence, gap.sentence.tokens[gap.head]
    if gap.pos == "v":
        return token.dep in ("amod", "prep") or particle_of(sentence, gap.head) is not None
    if gap.pos == "n":
        return token.dep == "compound" or bool(children(sentence, gap.head, "compound", "nummod"))
    return gap.tag not in ("JJ", "RB") or f"{gap.lemma} {word_at(sentence, gap.stop)}" in load_lexicon()


def _is_parallel(gap: Gap, other: Gap) -> bool:
    partner = _partner(gap)
    if partner and partner == _partner(other):
        return True
    roles = {one.sentence.tokens[one.head].dep for one in (gap, other)}
    is_list = _is_in_list(gap) and (len(roles) == 1 or "conj" in roles)
    is_paired = gap.pos == "r" and word_at(gap.sentence, gap.first - 1) in ("and", "or")  # "partly …, and partly"
    return gap.sentence is other.sentence and (is_list or is_paired or abs(gap.first - other.first) < 3)


def _partner(gap: Gap) -> str | None:
    """The word that a modifier modifies, or a verb's object."""
    tokens = gap.sentence.tokens
    if tokens[gap.head].dep in ("amod", "advmod"):
        return tokens[tokens[gap.head].head].lemma
    return next((tokens[i].lemma for i in children(gap.sentence, gap.head, "dobj", "amod") if tokens[i].pos), None)


def _is_in_list(gap: Gap) -> bool:
    token = gap.sentence.tokens[gap.head]
    return "conj" in (token.dep, gap.sentence.tokens[token.head].dep)


def _fewest_uses(lemma: str, pos: str, level: Level) -> int:
    """A reader notices an unusual modifier sooner than an everyday verb, and expects a noun to recur."""
    is_striking = (pos == "r" and lemma.endswith("ly") and frequency(lemma) < 1.5e-4) or lemma in word_set("striking")
    usual = 2 if is_striking else 4 if pos in "nv" and lemma not in word_set("vague") else 3
    return usual + (level is Level.QUIET)


@lru_cache(20_000)
def _has_alternatives(lemma: str, pos: str) -> bool:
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
    if gap.pos == "n" and gap.lemma not in word_set("vague"):  # most likely it is what the passage is about
        return context.level is not Level.THOROUGH or context.is_term(gap.lemma)
    elsewhere = context.words.lemma_uses(base_form(gap.word.lower())) - len(run)
    return elsewhere >= max(_TERM_USES, _TERM_EXCESS * frequency(gap.lemma) * context.words.length)


RULE = Rule(FindingKind.REPEATED, _detect, preferences=_preferences)
