"""A new kind of finding is one rule, and its own edits may replace, delete or insert."""

import pytest

from lexassist import CheckOptions, FindingKind, LexAssistError, apply_edits
from lexassist.engine.findings import RULES
from lexassist.engine.findings.rule import Detection, Rule
from lexassist.engine.results import Reason
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import deletion, insertion, respelling


@pytest.fixture(params=["assistant", "full_assistant"])
def with_rule(request, monkeypatch):
    """An assistant with one more rule, which corrects the last use of a word."""

    def install(word, reword):
        def detect(context):
            for sentence in context.sentences:
                for index in [n for n, token in enumerate(sentence.tokens) if token.text == word][-1:]:
                    gap = Gap.of_token(sentence, index)
                    entry = ListEntry(reword(gap), 0.9, (Reason("Test", 2.0, "A test."),))
                    yield Detection(gap, "A test.", corrections=(entry,))

        rule = Rule(FindingKind.GLOSSARY, detect, within_phrases=True)
        monkeypatch.setattr("lexassist.engine.analysis.RULES", (rule, *RULES))
        assistant = request.getfixturevalue(request.param)
        return assistant.with_models(assistant.models)

    return install


def before(word):
    return lambda gap: insertion(gap, word, before=True)


def after(word):
    return lambda gap: insertion(gap, word, before=False)


@pytest.mark.parametrize(
    ("text", "word", "reword", "expected"),
    [
        ("She sat in a chair.", "chair", lambda gap: respelling(gap, "armchair"), "She sat in an armchair."),
        ("He fed the the goats.", "the", deletion, "He fed the goats."),
        ("It is a very old tree.", "very", deletion, "It is an old tree."),
        ("It rained. Well the road was wet.", "Well", deletion, "It rained. The road was wet."),
        ("He came back again.", "again", deletion, "He came back."),
        ("They waited the bus.", "waited", after("for"), "They waited for the bus."),
        ("She is engineer.", "engineer", before("an"), "She is an engineer."),
        ("It rained. Road was wet.", "Road", before("the"), "It rained. The road was wet."),
        ("Netherlands is flat.", "Netherlands", before("the"), "The Netherlands is flat."),
    ],
)
def test_a_rules_edit_heads_the_list_and_is_what_improve_makes(with_rule, text, word, reword, expected):
    assistant = with_rule(word, reword)
    [finding] = assistant.check(text, CheckOptions(kinds=frozenset([FindingKind.GLOSSARY])))
    ranking = assistant.suggest(text, *finding.span)
    assert ranking.verdict == "doubtful"
    assert len(ranking.by_fit) == len(ranking.suggestions)
    for first in (finding.suggestions[0], ranking.suggestions[0], *assistant.improve(text, [finding.span])):
        assert apply_edits(text, [first.edit]) == expected
    with pytest.raises(LexAssistError):
        apply_edits(expected, [first.edit])


def test_a_deletion_is_made_beside_other_changes(with_rule):
    text = "We recieve the the goats every spring."
    improved = with_rule("the", deletion).improve(text, [(3, 10), (15, 18)])
    assert apply_edits(text, [suggestion.edit for suggestion in improved]) == "We receive the goats every spring."


def test_the_article_of_a_misspelt_word_has_no_mark_of_its_own(assistant):
    text = "It was a excelent plan, and it took a hour."
    findings = assistant.check(text, top=1)
    edits = [finding.suggestions[0].edit for finding in findings]
    assert apply_edits(text, edits) == "It was an excellent plan, and it took an hour."


def test_a_word_of_a_set_phrase_is_no_misspelling(assistant):
    assert assistant.check("It holds a priori.", top=0) == []
