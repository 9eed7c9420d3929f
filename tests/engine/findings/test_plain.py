"""`plain` offers a word with the same meaning, and its offers never lead round in a circle."""

import pytest

from lexassist import CheckOptions, FindingKind, Level, RankOptions, apply_edits

OPTIONS = CheckOptions(Level.THOROUGH, frozenset([FindingKind.PLAIN]))
ESSAY = "Teachers give students help with hard problems, and they know that the methods are important."


@pytest.fixture(params=["assistant", "full_assistant"])
def checker(request):
    """It marks more readily than the shipped model, which makes the guards work harder."""
    assistant = request.getfixturevalue(request.param)
    return assistant.with_models(assistant.models.having(settings={"plain": 0.05}))


def offers(checker, text):
    return {finding.word: finding.preferred for finding in checker.check(text, OPTIONS, top=0)}


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("You could lose half of it.", "half", None),
        ("We measured the optical signal.", "optical", None),
        ("They lost a quarter of the crop.", "quarter", None),
        ("The federal budget grew.", "federal", None),
        ("She put down the gun.", "gun", "rifle"),
        ("It is a large problem.", "large", "big"),
    ],
)
def test_no_offer_changes_the_meaning_or_is_informal(checker, text, word, wrong):
    found = offers(checker, text)
    assert word not in found or (wrong and found[word] != wrong)


def test_no_word_is_both_marked_and_offered(checker):
    sentences = ["It is a big problem.", "It is a large issue.", "We begin a hard task.", "We start a difficult job."]
    found = offers(checker, "\n\n".join([*sentences, ESSAY]))
    assert found and found.keys().isdisjoint(found.values())


def test_taking_every_offer_comes_to_an_end(checker):
    text, seen = ESSAY, []
    while findings := checker.check(text, OPTIONS, top=0):
        seen.append(text)
        [first] = checker.suggest(text, *findings[0].span, RankOptions(1, level=Level.THOROUGH)).suggestions
        assert first.lemma == findings[0].preferred
        text = apply_edits(text, [first.edit])
        assert text not in seen
    assert len(seen) > 1


def test_a_characters_words_are_not_plain(checker):
    text = f"“{ESSAY}” she said."
    checker.genre = "general"
    assert offers(checker, text)
    checker.genre = "fiction"
    assert offers(checker, text).keys() <= {"said"}
