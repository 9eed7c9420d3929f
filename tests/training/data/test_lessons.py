import random

from lexassist.training.data.corrected import read_drafts
from lexassist.training.data.lessons import lessons_with_errors, read_substitutes
from lexassist.training.data.planting import Planter

LINE = "The crew [hauled|pull, drag] the nets aboard. They were [weary|tired, exhausted, worn out] by the end."


def test_votes_stay_on_their_words_whatever_errors_are_planted_round_them():
    planter, generator = Planter(read_drafts(held_out=False)[:20]), random.Random(0)
    lessons = [*lessons_with_errors([LINE] * 30, planter, [5], generator)]
    voted = {(own.span.of(lesson.sentence.text), *own.votes) for lesson in lessons for own in lesson.voted}
    assert sum(bool(lesson.sentence.corrections) for lesson in lessons) > 30
    assert voted == {("hauled", "pull", "drag"), ("weary", "tired", "exhausted", "worn out")}


def test_a_better_substitute_has_more_votes_and_the_words_own_forms_are_known():
    [hauled], _ = (lesson.voted for lesson in lessons_with_errors([LINE], Planter([]), [0], random.Random(0)))
    assert hauled.votes["pull"] > hauled.votes["drag"]
    assert {"haul", "hauls", "hauled"} <= hauled.forms


def test_every_bracket_of_the_shipped_sentences_is_a_label():
    lines = read_substitutes()
    assert len(lines) > 10_000
    assert [line for line in lines if not line.count("[") == line.count("|") == line.count("]")] == []
