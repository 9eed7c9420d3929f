import random

import pytest

from lexassist import CheckOptions, FindingKind, Level, apply_edits
from lexassist.engine.models import load_models
from lexassist.formats import plain_prose
from lexassist.language.encoder.reader import Reader
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.storage.folders import shipped
from lexassist.text.spans import Span

THOROUGH = CheckOptions(Level.THOROUGH)
WRONG = "The law protects endangered spices of birds."
SNIPPETS = [" spices", " important", " colour", "\n\n", ". ", " intergrate", " participants", " " + WRONG, ""]


def swept(assistant, text):
    analysis = assistant.analyse(text)
    analysis.finish()
    return analysis


@pytest.mark.parametrize(
    ("text", "word", "corrections"),
    [
        ("We made research on sleep.", "made", {"did", "conducted"}),
        ("There was strong rain all night.", "strong", {"heavy"}),
        ("The park protects endangered spices.", "spices", {"species"}),
        ("We must intergrate the two.", "intergrate", {"integrate"}),
    ],
)
def test_a_wrong_word_is_marked_and_corrected(full_assistant, text, word, corrections):
    [finding] = full_assistant.check(text)
    assert finding.word == word
    assert finding.suggestions[0].text in corrections
    ranking = full_assistant.suggest(text, finding.start, finding.end)
    assert [s.text for s in ranking.suggestions] == [s.text for s in finding.suggestions]
    assert ranking.confidence == pytest.approx(finding.confidence, abs=0.02)


@pytest.mark.parametrize(
    "text",
    [
        "The sea was calm and the boats came home.",
        "Ask Zorblatt about it at https://example.org/spices/intergrate today.",
        "Der alte Leuchtturm steht seit hundert Jahren auf der Klippe und warnt die Schiffe.",
        "",
    ],
)
def test_good_text_gets_no_marks(assistant, full_assistant, text):
    assert assistant.check(text) == full_assistant.check(text) == []


def test_another_language_is_reported(assistant):
    assert swept(assistant, "Der alte Leuchtturm steht seit hundert Jahren auf der Klippe.").foreign == 1


def test_a_term_of_the_document_is_left_alone(assistant):
    analysis = swept(assistant, WRONG)
    assert [finding.word for finding in analysis.findings()] == ["spices"]
    analysis.update(plain_prose(f"{WRONG}\n\nWe sell spices.\n\nGrind the spices.\n\nKeep spices dry."))
    assert analysis.findings() == []


def test_kinds_and_quoted_speech_can_be_switched_off(assistant):
    text = "“It took a hour,” she said. We must intergrate them."
    assert [f.kind for f in assistant.check(text, top=0)] == ["doubtful", "spelling"]
    assert [f.kind for f in assistant.check(text, CheckOptions(skip_quotes=True), 0)] == ["spelling"]
    assert [f.kind for f in assistant.check(text, CheckOptions(kinds=frozenset([FindingKind.DOUBTFUL])), 0)] == [
        "doubtful"
    ]


def test_plain_words_are_marked_at_thorough_only(assistant):
    text = "It is very important to get a lot of help when you have big problems."
    assert FindingKind.PLAIN not in {finding.kind for finding in assistant.check(text)}
    plain = [finding for finding in assistant.check(text, THOROUGH) if finding.kind == FindingKind.PLAIN]
    assert plain
    assert all(finding.suggestions[0].lemma == finding.preferred for finding in plain)


@pytest.mark.parametrize(("model", "edits"), [("assistant", 25), ("full_assistant", 4)])
def test_marks_after_edits_equal_those_of_a_fresh_analysis(request, model, edits):
    assistant, generator = request.getfixturevalue(model), random.Random(0)
    text = shipped("resources/sample.md").read_text(encoding="utf-8")
    analysis = assistant.analyse(text)
    for _ in range(edits):
        start = generator.randrange(len(text))
        text = text[:start] + generator.choice(SNIPPETS) + text[start + generator.choice([0, 1, 30]) :]
        analysis.update(plain_prose(text), is_edit=False)  # so that the error rate follows the text exactly
        while analysis.step(Span(start, start), THOROUGH):
            pass
        edited, fresh = analysis.findings_so_far(), swept(assistant, text).findings(THOROUGH)
        assert [(f.span, f.kind, f.reason) for f in edited] == [(f.span, f.kind, f.reason) for f in fresh]
        assert [f.confidence for f in edited] == pytest.approx([f.confidence for f in fresh], abs=0.02)


def test_an_edit_tags_one_paragraph_and_encodes_one_sentence(full_assistant, monkeypatch):
    text = "The mill stood by the river. Its wheel turned slowly.\n\nNobody came there in winter."
    analysis, tagged, encoded = swept(full_assistant, text), [], []
    tagger = full_assistant._tagger
    monkeypatch.setattr(tagger, "tag", lambda texts, tag=tagger.tag: tagged.extend(texts) or tag(texts))
    monkeypatch.setattr(Reader, "states", lambda own, text, read=Reader.states: encoded.append(text) or read(own, text))
    analysis.update(plain_prose(text.replace("slowly", "fast")))
    analysis.finish()
    assert tagged == ["The mill stood by the river. Its wheel turned fast."]
    assert encoded == ["Its wheel turned fast."]


def test_the_visible_page_is_swept_first(assistant):
    text = "".join(f"Boat {number} came home before the storm broke over the bay.\n\n" for number in range(900))
    text += "We must intergrate the two."
    analysis = assistant.analyse(text)
    while not analysis.progress:
        assert analysis.step(Span(len(text) - 10, len(text)), CheckOptions())
    assert [finding.word for finding in analysis.findings_so_far()] == ["intergrate"]
    assert 0 < analysis.progress < 0.1


def test_the_first_marks_do_not_wait_for_the_error_rate(assistant):
    text = "".join(f"Boat {number} came home before the storm broke over the bay.\n\n" for number in range(300))
    analysis = assistant.analyse(f"We must intergrate the two.\n\n{text}")
    assert analysis.step(Span(0, 10), CheckOptions())
    assert [finding.word for finding in analysis.findings_so_far()] == ["intergrate"]
    assert (analysis.error_rate.measured, analysis.progress) == (None, 0)


def test_a_sweep_in_overlapping_batches_finds_what_single_steps_do(assistant, monkeypatch):
    monkeypatch.setattr(type(assistant.models), "bulk_characters", 500)
    text = "".join(f"Boat {n} came home late. {WRONG} We recieve it{' too' * (n % 3)}.\n\n" for n in range(120))
    stepped = assistant.analyse(text)
    while stepped.step(None, CheckOptions()):
        pass
    assert assistant.check(text, top=0) == stepped.findings_so_far() != []


def test_other_options_mark_the_visible_page_first_and_the_rest_keeps_its_marks_meanwhile(assistant):
    text = "\n\n".join(f"On day {day} we recieve the post, and the boats come home." for day in range(100))
    analysis, nothing = swept(assistant, text), CheckOptions(kinds=frozenset())
    before = analysis.findings()
    analysis.step(Span(len(text) - 10, len(text)), nothing)
    assert analysis.findings_so_far() == before[:-1]
    assert analysis.progress < 0.1
    analysis.finish()
    assert analysis.findings_so_far() == []


def test_a_verb_is_judged_with_its_object_in_sight(full_assistant):
    findings = full_assistant.check("My sister has made a lot of homework since the term began.", top=1)
    assert [(finding.word, finding.suggestions[0].text) for finding in findings] == [("made", "done")]


def test_a_spelling_inside_a_fixed_phrase_changes_nothing_else(assistant):
    text = "The favor was big. A favor is good. I am in favour of it."
    analysis = swept(assistant, text)
    [finding] = analysis.findings(CheckOptions(kinds=frozenset([FindingKind.INCONSISTENT])))
    for edits in (analysis.settle(finding, "favor"), [s.edit for s in analysis.improve([finding.span])]):
        assert apply_edits(text, edits) == text.replace("favour", "favor")


def test_a_misspelling_after_a_prefix_is_corrected(assistant):
    text = "The proof is non-existant."
    [finding] = assistant.check(text, CheckOptions(kinds=frozenset([FindingKind.SPELLING])))
    assert apply_edits(text, [finding.suggestions[0].edit]) == "The proof is non-existent."


def test_a_glossary_word_is_not_marked_inside_a_larger_unit(assistant, monkeypatch):
    entries = Entry("course", ("class",)), Entry("give", ("donate",)), Entry("&"), Entry("species")
    monkeypatch.setattr(assistant, "glossary", Glossary(entries))
    findings = assistant.check(f"Of course we gave up hope & the course. {WRONG}")
    assert [f.suggestions[0].text for f in findings if f.kind == FindingKind.GLOSSARY and f.suggestions] == ["class"]
    assert "species" not in [s.text for finding in findings for s in finding.suggestions]


def test_a_glossary_does_not_change_the_relatives_model(assistant):
    relatives = assistant.with_models(load_models("relatives"))
    plain = relatives.suggest("They bought a large house.", 14, 19).suggestions
    relatives.glossary = Glossary((Entry("large", ("palatial",)), Entry(plain[0].lemma)))
    ruled = relatives.suggest("They bought a large house.", 14, 19).suggestions
    assert [s.text for s in ruled[:4]] == ["palatial", *(s.text for s in plain[1:4])]
    assert ruled[1].reasons == plain[1].reasons
