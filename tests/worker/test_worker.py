"""The order in which the worker does things, seen through the real engine's calls."""

import threading

import pytest
from PySide6.QtCore import QObject

from lexassist.engine.analysis import Analysis
from lexassist.engine.options import CheckOptions
from lexassist.formats import new_document
from lexassist.text.spans import Span
from lexassist.worker.jobs import Job, join_threads
from lexassist.worker.loading import ModelChoice, Vocabulary
from lexassist.worker.worker import Draft, Worker

TEXT = "\n\n".join(f"On day {day} we recieve the post, and then the boats come home to the bay." for day in range(60))


def draft(text, revision=1):
    document = new_document(text)
    return Draft(1, revision, document.snapshot(), document.snapshot_styles())


@pytest.fixture
def worker(qtbot, assistant):
    """It has its model chosen and is not started. `sweeps` collects its reports."""
    owner = QObject()
    worker = Worker(owner)
    worker.sweeps = []
    worker.swept.connect(worker.sweeps.append)
    worker.configure(ModelChoice("light"), Vocabulary(), CheckOptions())
    yield worker
    worker.stop()
    assert join_threads(120)


@pytest.fixture
def calls(monkeypatch):
    made = []
    monkeypatch.setattr("lexassist.worker.worker.warm_up", lambda _: None)

    def record(name):
        method = getattr(Analysis, name)
        monkeypatch.setattr(Analysis, name, lambda *arguments: made.append(name) or method(*arguments))

    for name in ("step", "suggest"):
        record(name)
    return made


def finish(qtbot, worker):
    worker.start()
    qtbot.waitUntil(lambda: any(sweep.finished for sweep in worker.sweeps), timeout=120_000)


def test_a_question_goes_before_the_sweep(qtbot, worker, calls):
    worker.analyse(draft(TEXT))
    answers = []
    worker.ask(lambda analysis, _: analysis.suggest(30, 30), Job(answers.append, pytest.fail))
    finish(qtbot, worker)
    assert calls[:2] == ["suggest", "step"]
    assert answers[0].span.contains(Span(30, 30))


def test_the_visible_text_is_marked_first(qtbot, worker):
    visible = Span(TEXT.index("On day 40"), TEXT.index("On day 50"))
    worker.analyse(draft(TEXT))
    worker.look_at(visible)
    finish(qtbot, worker)
    first, last = worker.sweeps[0], worker.sweeps[-1]
    assert first.progress < 1
    assert first.findings
    assert all(visible.contains(finding.span) for finding in first.findings)
    assert len(last.findings) > len(first.findings)


def test_only_the_latest_draft_is_analysed(qtbot, worker):
    worker.analyse(draft(TEXT))
    worker.analyse(draft("A later text.", revision=2))
    finish(qtbot, worker)
    assert {sweep.revision for sweep in worker.sweeps} == {2}


def test_marks_are_ranked_ahead_once_unless_they_are_stale_and_then_the_thread_sleeps(
    qtbot, worker, calls, monkeypatch
):
    worker.analyse(draft(TEXT[:70]))
    finish(qtbot, worker)
    worker.rank_ahead(1, [Span(12, 19), Span(12, 19), Span(24, 28)])
    qtbot.waitUntil(lambda: calls.count("suggest") == 2, timeout=120_000)
    asleep, wait = threading.Event(), worker._wake.wait
    monkeypatch.setattr(worker._wake, "wait", lambda: asleep.set() or wait())
    worker.rank_ahead(0, [Span(43, 48)])
    qtbot.waitUntil(asleep.is_set, timeout=120_000)
    assert calls.count("suggest") == 2


def test_a_cancelled_job_stops_at_its_next_report_and_delivers_nothing(qtbot, worker):
    def endless(_, progress):
        while True:
            progress("Working", 1, 2)

    job = Job(pytest.fail, pytest.fail, lambda *_: job.cancel())
    worker.analyse(draft("A short text."))
    worker.ask(endless, job)
    finish(qtbot, worker)
    assert job.cancelled


def test_other_options_get_a_report_of_their_own(qtbot, worker):
    worker.analyse(draft(TEXT))
    finish(qtbot, worker)
    assert worker.sweeps[-1].findings
    worker.configure(ModelChoice("light"), Vocabulary(), CheckOptions(kinds=frozenset()))
    qtbot.waitUntil(lambda: worker.sweeps[-1].finished and not worker.sweeps[-1].findings, timeout=120_000)
