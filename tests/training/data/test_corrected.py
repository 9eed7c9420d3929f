import random

import pytest

from lexassist.language.encoder.detector import MISSING, Fault
from lexassist.storage.folders import shipped
from lexassist.training.data.corpus import shared_tagger
from lexassist.training.data.corrected import bracketed, parse, read_drafts, read_wrong_words
from lexassist.training.data.detector_labels import labels_of
from lexassist.training.data.planting import Planter, with_some_errors


def test_brackets_become_labels():
    sentence = parse("She [go|goes] to [|a] [scool|school] near [of|] [the the|the] [beech|beach] [in|on] foot.")
    assert sentence.text == "She go to scool near of the the beech in foot."
    words, faults, missing, meant = labels_of(sentence)
    assert [(span.of(sentence.text), f, m) for span, f, m in zip(words, faults, meant, strict=True) if f] == [
        ("go", Fault.FORM, "goes"),
        ("scool", Fault.SPELLING, "school"),
        ("of", Fault.EXTRA, ""),
        ("the", Fault.EXTRA, ""),
        ("beech", Fault.CONTENT, "beach"),
        ("in", Fault.SMALL, "on"),
    ]
    assert [(row, MISSING[word]) for row, word in enumerate(missing) if word] == [(3, "a")]


@pytest.mark.parametrize("read", [read_drafts, read_wrong_words])
def test_the_projects_own_data_is_well_formed_and_split(read):
    training, held_out = ({one.text for one in read(held_out=flag)} for flag in (False, True))
    assert len(training) > 2 * len(held_out) > 200
    assert training.isdisjoint(held_out)
    assert [text for text in training | held_out if "|" in text] == []


def test_no_sentence_of_the_sample_is_training_data():
    data = " ".join(one.text for flag in (False, True) for one in read_drafts(flag) + read_wrong_words(flag))
    sentences = shipped("resources/sample.md").read_text(encoding="utf-8").replace("\n", " ").split(". ")
    assert [sentence for sentence in sentences if len(sentence) > 25 and sentence in data] == []


def test_undoing_planted_errors_gives_the_sentence_back():
    planter, generator = Planter(read_drafts(held_out=True)[:20]), random.Random(0)
    text = "The children walked slowly to the market, and their mother bought the vegetables that they wanted."
    [[sentence]] = shared_tagger().tag([text])
    planted = [planter.plant(sentence, 2, generator) for _ in range(100)]
    assert sum(len(one.corrections) for one in planted) > 100
    for one in planted:
        assert with_some_errors(one, 0, generator).text.lower().strip() == text.lower(), bracketed(one)
