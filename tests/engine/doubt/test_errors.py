"""Errors of every class get one mark, on the word that is wrong, with the right edit first."""

import random
import re

import pytest

from lexassist import CheckOptions, FindingKind, Level, apply_edits
from lexassist.engine.results import Verdict
from lexassist.formats import open_document, plain_prose

ERRORS = CheckOptions(kinds=frozenset(map(FindingKind, ("spelling", "doubtful", "missing", "extra"))))
BY_RULE_OR_COUNT = [
    ("The outcome depends [of|on] the weather.", "doubtful"),
    ("She is interested [on|in] biology.", "doubtful"),
    ("It took [a|an] hour.", "doubtful"),
    ("We measured the [the |]length.", "extra"),
    ("[Teh|The] results were clear.", "spelling"),
]
BY_THE_ENCODER = [
    ("The students forgot [there|their] books.", "doubtful"),
    ("The firm changed [it's|its] name.", "doubtful"),
    ("The river runs [though|through] the town.", "doubtful"),
    ("We had a letter [form|from] the editor.", "doubtful"),
    ("The bag is [to|too] heavy.", "doubtful"),
    ("We should [of|have] known.", "doubtful"),
    ("There were [less|fewer] errors.", "doubtful"),
    ("There is [few|little] evidence.", "doubtful"),
    ("We compared [multiples|multiple] methods.", "doubtful"),
    ("The results [shows|show] a trend.", "doubtful"),
    ("We agreed on it at [yesterdays|yesterday's] meeting.", "doubtful"),
    ("We discussed [about |]the results.", "extra"),
    ("The region is famous [|for ]its wine.", "missing"),
    ("She lay listening [|to ]the wind.", "missing"),
    ("This is [|an ]important limitation.", "missing"),
    ("We saw a [significative|significant] reduction.", "doubtful"),
]
FLUENT = "The harbour had frozen early that year, and the ferries stayed at their moorings until March."
FAULTY = "Yesterday my brother have bought new bicycle and he go with it on the work because is more faster."


def both(case):
    return (re.sub(r"\[(.*)\|(.*)\]", side, case) for side in (r"\1", r"\2"))


def assert_mended(assistant, case, kind):
    wrong, right = both(case)
    [finding] = assistant.check(wrong, ERRORS, top=3)
    assert (finding.kind, apply_edits(wrong, [finding.suggestions[0].edit])) == (kind, right)
    assert [found for found in assistant.check(right, ERRORS, top=0) if abs(found.start - finding.start) < 3] == []
    ranking = assistant.suggest(wrong, *finding.span)
    assert (ranking.verdict, ranking.confidence) == (Verdict.DOUBTFUL, finding.confidence)
    assert ranking.suggestions[0].edit == finding.suggestions[0].edit
    probabilities = [suggestion.probability for suggestion in ranking.suggestions]
    assert probabilities == sorted(probabilities, reverse=True)
    first = ranking.suggestions[0]
    assert sum(term.contribution for reason in first.reasons for term in reason.terms) == pytest.approx(first.score)


@pytest.mark.parametrize(("case", "kind"), BY_RULE_OR_COUNT + BY_THE_ENCODER)
def test_full_mends_an_error(full_assistant, case, kind):
    assert_mended(full_assistant, case, kind)


@pytest.mark.parametrize(("case", "kind"), BY_RULE_OR_COUNT)
def test_light_mends_what_counts_and_rules_can(assistant, case, kind):
    assert_mended(assistant, case, kind)


def test_the_mended_sentences_seldom_get_a_mark(full_assistant):
    mended = [right for _, right in (both(case) for case, _ in BY_RULE_OR_COUNT + BY_THE_ENCODER)]
    assert sum(len(full_assistant.check(text, ERRORS, top=0)) for text in mended) <= len(mended) / 10


def test_terms_and_latin_get_no_mark(assistant, full_assistant, tmp_path):
    path = tmp_path / "notes.md"
    path.write_text(
        "We use a priori information.\n\nWe measured the lability of carbon.\n\nThe commonest shrub was *Alnus crispa*."
    )
    prose = open_document(path).prose()
    assert assistant.check(prose, ERRORS) == full_assistant.check(prose, ERRORS) == []


def test_light_says_what_it_cannot_judge(assistant, full_assistant):
    text = "The students forgot their books."
    ranking = assistant.suggest(text, 20, 25)
    assert (ranking.verdict, ranking.confidence) == (Verdict.UNKNOWN, None)
    assert full_assistant.suggest(text, 20, 25).confidence > 0.9


@pytest.mark.parametrize("text", ["The yields differ, with [substantial] variability.", "It [took place] in May."])
def test_a_right_word_has_high_confidence(full_assistant, text):
    start, end = text.index("["), text.index("]") - 1
    assert full_assistant.suggest(re.sub(r"[][]", "", text), start, end).confidence > 0.8


def test_nonsense_is_not_said_to_work(full_assistant):
    ranking = full_assistant.suggest("The outcome depends banana of the weather.", 20, 29)
    assert ranking.confidence is None or ranking.confidence < 0.5
    assert ranking.verdict not in (Verdict.BEST, Verdict.FINE)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The price depends of the season.", "“depend” usually takes “on”."),
        ("She bought a umbrella.", "“umbrella” begins with a vowel sound, so it takes “an”."),
        ("They sailed to to the island.", "“to” is written twice."),
    ],
)
def test_a_mark_names_its_rule(full_assistant, text, reason):
    assert [finding.reason for finding in full_assistant.check(text, ERRORS, top=0)] == [reason]


def test_the_documents_own_errors_lower_the_confidence_in_a_word(full_assistant):
    sentence = "We arrived to the station before noon."

    def confidence(other):
        return full_assistant.suggest(sentence + f"\n\n{other}" * 20, 11, 13).confidence

    assert confidence(FAULTY) < confidence(FLUENT)


def test_length_alone_hides_no_mark(full_assistant):
    marks = [len(full_assistant.check("\n\n".join([FAULTY] * times), ERRORS, top=0)) / times for times in (20, 400)]
    assert marks[1] >= marks[0] > 2


def test_typing_leaves_distant_marks_alone(full_assistant):
    text = "\n\n".join([FAULTY, FLUENT, "The price depends of the season, and we has no choice."] * 4)
    analysis = full_assistant.analyse(text)
    analysis.finish()
    before, typed = [(f.span, f.reason) for f in analysis.findings(ERRORS)], ""
    for word in ["Nobody", "have", "tell", "us", "about", "the", "prise", "yet."]:
        typed += f" {word}"
        analysis.update(plain_prose(f"{text}\n\n{typed}"))
        analysis.finish()
        assert [(f.span, f.reason) for f in analysis.findings(ERRORS) if f.end <= len(text)] == before


def test_only_suspects_get_a_masked_pass(full_assistant, monkeypatch):
    predictor, hidden = full_assistant.models.predictor, []
    masked = predictor.masked
    monkeypatch.setattr(predictor, "masked", lambda t, p: hidden.extend(s.of(t) for s in p[0]) or masked(t, p))
    full_assistant.check(f"{FLUENT} The tide depend on the moon.", ERRORS, top=0)
    assert "depend" in hidden
    assert len(hidden) <= 4


@pytest.mark.parametrize("seed", range(4))
def test_every_edit_of_a_spoilt_text_applies_to_its_own_words(full_assistant, seed):
    generator = random.Random(seed)
    words = f"😀 “It’s late,” said Zoë (twice). {FAULTY}\r\n\r\n{FLUENT}".split(" ")
    text = " ".join(word for word in words for _ in range(generator.choice([0, 1, 1, 1, 1, 1, 2])))
    findings = full_assistant.check(text, CheckOptions(Level.THOROUGH, ERRORS.kinds), top=2)
    assert findings
    for finding, following in zip(findings, [*findings[1:], None], strict=True):
        assert finding.word == finding.span.of(text)
        assert following is None or finding.end <= following.start
        assert finding.suggestions
        for edit in (suggestion.edit for suggestion in finding.suggestions):
            assert edit.was == edit.span.of(text) != edit.text
