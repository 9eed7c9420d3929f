"""A bug that one sentence sets off never stops the rest."""

import io
import json
import sys

import pytest

from lexassist import apply_edits
from lexassist.cli.engine_options import answer_lines
from lexassist.engine.analysis import Analysis
from lexassist.engine.doubt.sweep import Sweep
from lexassist.engine.findings.marker import Marker
from lexassist.engine.joint import find
from lexassist.engine.joint.filled_gaps import FilledGaps
from lexassist.errors import Cancelled, skipping_faults

FIRST, BAD, LAST = "We recieve an error.", "The gremlin can seperate an error.", "They beleive it was an error."
TEXT = f"{FIRST}\n\n{BAD}\n\n{LAST}"
START = TEXT.index(BAD)


@pytest.fixture
def fresh(assistant):
    return assistant.with_models(assistant.models)


@pytest.fixture
def break_at(monkeypatch, faults):
    """Makes a function fail for the arguments that concern the bad sentence, and checks the report afterwards."""

    def break_at(owner, name, is_bad):
        real = getattr(owner, name)

        def broken(*arguments):
            if is_bad(*arguments):
                raise ValueError(BAD)
            return real(*arguments)

        monkeypatch.setattr(owner, name, broken)

    yield break_at
    assert faults
    for record in faults:
        assert START <= record.args[0] < START + len(BAD)
        assert "gremlin" not in record.getMessage()
    faults.clear()


@pytest.mark.parametrize(
    "fault",
    [
        (Sweep, "advance", lambda _, passages, *__: any(passage.text == BAD for passage in passages)),
        (Marker, "_run_rules", lambda _, index: index == 1),
        (Analysis, "suggestions", lambda _, span, *__: START <= span.start < START + len(BAD)),
    ],
    ids=lambda fault: fault[1],
)
def test_check_goes_on(fresh, break_at, fault):
    break_at(*fault)
    assert {"receive", "believe"} <= {each.text for finding in fresh.check(TEXT, top=1) for each in finding.suggestions}


@pytest.mark.parametrize(
    "fault",
    [
        (Analysis, "suggestions", lambda _, span, *__: START <= span.start < START + len(BAD)),
        (FilledGaps, "in_context", lambda gaps, index, *_: gaps.gaps[index].word == "seperate"),
    ],
    ids=lambda fault: fault[1],
)
def test_improve_goes_on(fresh, break_at, fault):
    break_at(*fault)
    spans = [(TEXT.index(word), TEXT.index(word) + len(word)) for word in ("recieve", "seperate", "beleive")]
    improved = apply_edits(TEXT, [suggestion.edit for suggestion in fresh.improve(TEXT, spans)])
    assert improved == TEXT.replace("recieve", "receive").replace("beleive", "believe")


def test_find_goes_on(fresh, break_at):
    break_at(find, "_means", lambda query, _: query.gap.sentence.text == BAD)
    assert fresh.find("mistake", TEXT)[-1].start == TEXT.rindex("error")


def test_cancelling_is_no_fault():
    with pytest.raises(Cancelled), skipping_faults(0):
        raise Cancelled


def test_lines_of_json_go_on(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'{"text": ""}\n{"text": "ab"}\n')))
    assert answer_lines(lambda row: {"share": 1 / len(row["text"])}) == 2
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert "ZeroDivisionError" in first["error"]
    assert second == {"share": 0.5}


def test_a_list_does_not_fail_with_another_paragraph(fresh, break_at):
    break_at(Sweep, "advance", lambda _, passages, *__: any(passage.text == BAD for passage in passages))
    analysis = fresh.analyse(TEXT)
    assert analysis.error_rate.value > 0
    assert analysis.suggest(3, 10).suggestions[0].text == "receive"
    assert (analysis.skipped, analysis.foreign) == ([BAD], 0)
