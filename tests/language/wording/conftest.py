import re

import pytest

from lexassist.language.parsing.phrases import gap_at
from lexassist.language.wording.replacement import replacement
from lexassist.text.edits import apply_edits
from lexassist.text.spans import Span
from lexassist.training.data.corpus import shared_tagger


@pytest.fixture
def gap_in():
    """The gap that brackets mark in a sentence."""

    def find(marked):
        span = Span(marked.index("["), marked.index("]") - 1)
        sentence = next(shared_tagger().tag([re.sub(r"[][]", "", marked)]))[0]
        return gap_at(sentence, span)

    return find


@pytest.fixture
def rewritten(gap_in):
    """The sentence with a lemma in its marked gap, or None if the lemma is refused."""

    def rewrite(marked, lemma, dialect=None):
        gap = gap_in(marked)
        result = replacement(gap, lemma, dialect)
        return result and apply_edits(gap.sentence.text, [result.edit])

    return rewrite
