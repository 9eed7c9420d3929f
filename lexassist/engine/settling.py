"""Settling an inconsistency: one word, or one spelling, throughout the document."""

from collections.abc import Iterator

from lexassist.engine.manuscript import Manuscript, Site
from lexassist.engine.replacement import Replacement, replacement, respelling
from lexassist.engine.results import Finding
from lexassist.language.english import is_english
from lexassist.language.inflection import forms_of, inflect, lemma_of
from lexassist.language.phrases import exact_gap
from lexassist.language.phrasing.casing import in_capitals, opens_sentence
from lexassist.language.syntax import is_heading
from lexassist.language.tokens import Gap
from lexassist.language.variants import forms_spelled_like, is_respelling, other_spelling
from lexassist.text.edits import Edit


def settle(manuscript: Manuscript, finding: Finding, lemma: str) -> list[Edit]:
    """Edits, in order and apart, that turn every use of the finding's word and of its preferred one into `lemma`."""
    site = manuscript.site(finding.span)
    place = site.passage.paragraph.from_source(finding.span.shifted(-site.passage.offset))
    marked = exact_gap(site.gap.sentence, place.shifted(-site.gap.sentence.start)) or site.gap
    written, preferred = marked.word.lower(), (finding.preferred or marked.lemma).lower()
    # "travelled" and "traveled" have one lemma, so there the forms are the rivals.
    own = written if is_respelling(written, preferred) else marked.lemma
    chosen = own if lemma.lower() in (written, marked.lemma) else lemma
    is_spelling = is_respelling(own, preferred) and chosen in (own, preferred)
    chosen = chosen if is_spelling or not chosen.islower() else lemma_of(chosen, marked.pos)
    edits: list[Edit] = []
    for loser in {own, preferred} - {chosen}:
        is_variant = is_spelling and "-" not in loser + chosen
        forms = forms_spelled_like(loser) if is_variant else forms_of(loser, marked.pos)
        for site in _uses(manuscript, forms):
            wording = _respelled(site.gap, loser, chosen) if is_spelling else _reworded(site.gap, marked, chosen)
            if wording:
                edits.append(manuscript.edit_at(site, wording.parts))
    edits.sort(key=lambda edit: edit.span)
    return [edit for index, edit in enumerate(edits) if not index or edits[index - 1].end <= edit.start]


def _uses(manuscript: Manuscript, forms: frozenset[str]) -> Iterator[Site]:
    """The uses of these forms in English paragraphs, other than in names."""
    found = [(passage, span) for passage, span in manuscript.occurrences(forms) if is_english(passage.text)]
    manuscript.tag(passage for passage, _ in found)
    for passage, span in found:
        for sentence in manuscript.sentences(passage):
            gap = exact_gap(sentence, span.shifted(-sentence.start))
            if gap and (gap.word.islower() or opens_sentence(gap) or is_heading(sentence) or in_capitals(gap)):
                yield Site(passage, gap)


def _respelled(gap: Gap, loser: str, chosen: str) -> Replacement | None:
    word = gap.word.lower()
    if "-" not in loser + chosen:
        other = other_spelling(word)
    else:
        other = word.replace("-", "") if "-" in loser else chosen[: chosen.index("-") + 1] + word[chosen.index("-") :]
    return respelling(gap, other) if other else None


def _reworded(gap: Gap, marked: Gap, chosen: str) -> Replacement | None:
    """Uses as another part of speech stay: "subject to" has nothing to do with participants."""
    if gap.pos != marked.pos:
        return None
    return replacement(gap, chosen) or respelling(gap, inflect(chosen.lower(), gap.tag))
