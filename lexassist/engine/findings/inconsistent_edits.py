"""The edits that settle an inconsistency by using one word, or one spelling, throughout the document."""

import re
from collections.abc import Iterator

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.results import Finding
from lexassist.language.parsing.compounds import open_compounds
from lexassist.language.parsing.phrases import exact_gap
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.casing import is_in_name
from lexassist.language.wording.replacement import Replacement, replacement, respelling
from lexassist.language.words.english import is_english
from lexassist.language.words.inflection import forms_of, inflect, lemma_of
from lexassist.language.words.variants import forms_spelled_like, is_respelling, other_spelling, solid
from lexassist.text.edits import Edit


def settle(manuscript: Manuscript, finding: Finding, lemma: str) -> list[Edit]:
    """Ordered, disjoint edits that turn every use of the finding's word and of its preferred one into `lemma`."""
    site = manuscript.site(finding.span)
    place = site.passage.paragraph.from_source(finding.span.shifted(-site.passage.offset))
    marked = exact_gap(site.gap.sentence, place.shifted(-site.gap.sentence.start)) or site.gap
    written, preferred = marked.word.lower(), (finding.preferred or marked.lemma).lower()
    # "travelled" and "traveled" have one lemma, so for respellings the forms are compared.
    own = written if is_respelling(written, preferred) else marked.lemma
    chosen = own if lemma.lower() in (written, marked.lemma) else lemma
    is_compound = own != preferred and solid(own) == solid(preferred)
    is_spelling = (is_compound or is_respelling(own, preferred)) and chosen in (own, preferred)
    chosen = chosen if is_spelling or not chosen.islower() else lemma_of(chosen, marked.pos)
    if is_spelling and is_compound:
        changes = _compound_changes(manuscript, max(own, preferred, key=len), chosen, marked.pos)
    else:
        changes = (
            (use, _respelled(use.gap) if is_spelling else _reworded(use.gap, marked, chosen))
            for unwanted in {own, preferred} - {chosen}
            for use in _uses(
                manuscript, forms_spelled_like(unwanted) if is_spelling else forms_of(unwanted, marked.pos)
            )
        )
    edits = [manuscript.edit_at(use, wording.parts) for use, wording in changes if wording]
    edits.sort(key=lambda edit: edit.span)
    return [edit for index, edit in enumerate(edits) if not index or edits[index - 1].end <= edit.start]


def _uses(manuscript: Manuscript, forms: frozenset[str]) -> Iterator[Site]:
    """The uses of these forms in English paragraphs, other than in names."""
    found = [(passage, span) for passage, span in manuscript.occurrences(forms) if is_english(passage.text)]
    manuscript.tag(passage for passage, _ in found)
    for passage, span in found:
        for sentence in manuscript.sentences(passage):
            gap = exact_gap(sentence, span.shifted(-sentence.start))
            if gap and not is_in_name(gap):
                yield Site(passage, gap)


def _compound_changes(
    manuscript: Manuscript, split: str, chosen: str, pos: str
) -> Iterator[tuple[Site, Replacement | None]]:
    """The changes to a compound's open, hyphenated and solid uses. `split` is a spelling that separates its halves."""
    first, second = re.split("[- ]", split, maxsplit=1)
    separator = chosen[len(first) : len(chosen) - len(second)]
    pos = "n" if " " in split else pos
    endings = {solid(form)[len(first) :] for one in (split, first + second) for form in forms_of(one, pos)}
    forms = frozenset(first + other + ending for other in {" ", "-", ""} - {separator} for ending in endings)
    for use in _uses(manuscript, forms):
        gap = use.gap
        if " " not in gap.word or gap.span in [compound.span for compound in open_compounds(gap.sentence)]:
            yield use, respelling(gap, first + separator + solid(gap.word.lower())[len(first) :])


def _respelled(gap: Gap) -> Replacement | None:
    other = other_spelling(gap.word.lower())
    return respelling(gap, other) if other else None


def _reworded(gap: Gap, marked: Gap, chosen: str) -> Replacement | None:
    """None for a use as another part of speech: "subject to" must not become "participant to"."""
    if gap.pos != marked.pos:
        return None
    return replacement(gap, chosen) or respelling(gap, inflect(chosen.lower(), gap.tag))
