"""Replace by meaning: one new word in the place of each match, worded for its sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.suggest.query import typed_word
from lexassist.errors import InputError, skipping_faults
from lexassist.language.wording.casing import is_in_name
from lexassist.language.wording.replacement import replacement
from lexassist.language.wording.word_classes import could_be
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.lexicon import PARTS_OF_SPEECH
from lexassist.text.edits import Edit
from lexassist.text.spans import Span


def replace_matches(manuscript: Manuscript, matches: Iterable[Span], new: str) -> list[Edit]:
    """Edits, in order and apart, for the matches of one part of speech: the commonest that the new word can have.

    A match stays if it is part of a name or a fixed phrase, or if the new word would not read correctly there.
    """
    word, sites = typed_word(new), [*_sites(manuscript, sorted(matches))]
    possible = [pos for pos in PARTS_OF_SPEECH if could_be(lemma_of(word, pos), pos)]
    uses = Counter(site.gap.pos for site in sites)
    pos = max([*possible, ""], key=uses.__getitem__)  # a function word has none
    lemma = lemma_of(word, pos) if new.islower() and pos else " ".join(new.split())  # capitals are kept as typed
    edits: list[Edit] = []
    for site in sites:
        with skipping_faults(site.span.start):
            if site.gap.pos == pos and (worded := replacement(site.gap, lemma)):
                edit = manuscript.edit_at(site, worded.parts)
                if edit.text != edit.was and (not edits or edits[-1].end <= edit.start):
                    edits.append(edit)
    return edits


def _sites(manuscript: Manuscript, matches: list[Span]) -> Iterator[Site]:
    for span in matches:
        with skipping_faults(span.start), suppress(InputError):
            site = manuscript.site(span)
            if site.span == span and not is_in_name(site.gap):
                yield site
