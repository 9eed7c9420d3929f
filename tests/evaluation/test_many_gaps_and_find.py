"""The measurements of joint choice and of find by meaning, on a few sentences."""

from lexassist.evaluation.tables import find, many_gaps
from lexassist.text.spans import Span
from lexassist.training.data.corpus import CorpusDocument
from lexassist.training.data.labelled import LabelledItem


def test_a_set_of_candidates_does_not_betray_its_answer():
    words = many_gaps.first_sense_set("car", "n")
    assert "automobile" in words
    assert {many_gaps.first_sense_set(word, "n") for word in words} == {words}


def test_every_word_with_rivals_is_blanked(assistant):
    document = CorpusDocument("one", "news", "The car stopped. Nobody saw the car again.")
    row = many_gaps.compare(assistant.models, [document], lambda lemma, _: ("car", "zzz") * (lemma == "car"), 1.0)
    assert row == {"blanks": 2, "one by one": 100, "jointly": 100, "p": 1}


def test_precision_and_recall_count_pairs_of_a_query_and_a_word(assistant):
    manuscript = assistant.analyse("It was a terrible blunder. The error was small.").manuscript
    labels = {(18, 25): {"mistake": 3, "zzz": 1}, (31, 36): {"slip": 1}}
    items = [
        LabelledItem({}, manuscript, manuscript.site(Span(*span)), votes, "", "") for span, votes in labels.items()
    ]
    rows = {row["system"]: row for row in find.compare(assistant.models, items)}
    assert rows["WordNet synonyms"] == {"system": "WordNet synonyms", "matches": 1, "precision": 0, "recall": 0}
    assert rows["Find by meaning"]["recall"] >= 33
    assert 0 < rows["Find by meaning"]["precision"] < 100
