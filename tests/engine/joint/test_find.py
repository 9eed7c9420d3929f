"""Find by meaning."""

import pytest

from lexassist.errors import Cancelled, InputError
from lexassist.formats import open_document


def found(assistant, word, text):
    matches = assistant.find(word, text)
    assert all(text[match.start : match.end] == match.word for match in matches)
    return [match.word for match in matches]


@pytest.mark.parametrize("model", ["assistant", "full_assistant"])
def test_forms_and_synonyms_are_found_in_order(request, model):
    text = "😀 Mistakes happen. The report had two errors in it.\n\nHiring him was a terrible blunder, and my mistake."
    assert found(request.getfixturevalue(model), "mistake", text) == ["Mistakes", "errors", "blunder", "mistake"]


@pytest.mark.parametrize(
    ("word", "same", "other"),
    [
        ("factory", "The plant makes engines and employs ninety workers.", "This plant has blue flowers."),
        ("game", "We lost the match by two goals.", "She struck a match to light the candle."),
        ("company", "The firm doubled its profits.", "The ground was firm."),
    ],
)
def test_a_synonym_in_another_sense_is_skipped(assistant, word, same, other):
    assert len(found(assistant, word, same)) == 1
    assert found(assistant, word, other) == []


@pytest.mark.parametrize("model", ["assistant", "full_assistant"])
@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("afraid", "She was frightened. They were terrified by the noise.", ["frightened", "terrified"]),
        ("afraid", "A frightened rabbit ran past the terrified child.", ["frightened", "terrified"]),
        ("afraid", "The noise had frightened her. It harms the nervous system.", []),
        ("tired", "He was exhausted. We have exhausted the supply.", ["exhausted"]),
    ],
)
def test_an_adjective_finds_participles_and_places_where_it_could_not_stand(request, model, word, text, expected):
    assert found(request.getfixturevalue(model), word, text) == expected


def test_the_query_may_be_inflected_british_a_phrase_or_unknown(assistant):
    assert found(assistant, " Errors ", "It was an error and a bad mistake.") == ["error", "mistake"]
    assert found(assistant, "colour", "The colors and the colours faded.") == ["colors", "colours"]
    assert found(assistant, "give up", "He gave\nup at last.") == ["gave\nup"]
    assert found(assistant, "Zorblax", "Zorblax met zorblaxian envoys.") == ["Zorblax"]
    assert found(assistant, "a.*(", "A mistake.") == found(assistant, "mistake", "") == []


def test_only_prose_is_searched(assistant, tmp_path):
    (tmp_path / "a.md").write_text("Call `error` or `mistake` to report the **errors**.\n", encoding="utf-8")
    assert [match.word for match in assistant.find("mistake", open_document(tmp_path / "a.md").prose())] == ["errors"]


def test_only_uses_of_related_words_are_examined(assistant):
    totals = set()
    text = "The sun rose over the hills.\n\n" * 50 + "It was a blunder."
    assistant.find("mistake", text, lambda _task, _done, total: totals.add(total))
    assert totals == {1}


@pytest.mark.parametrize("word", ["", "  ", "42", "long " * 50])
def test_a_query_that_is_no_word_is_refused(assistant, word):
    with pytest.raises(InputError):
        assistant.find(word, "A mistake.")


def test_a_search_can_be_cancelled(assistant):
    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        assistant.find("mistake", "It was an error.", cancel)
