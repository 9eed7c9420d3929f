"""The order in which the worker does things, seen through the real engine's calls."""

import pytest

from lexassist import Analysis, CheckOptions, open_document
from lexassist.session.configuration import Configuration, ModelChoice
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

TEXT = "\n\n".join(f"On day {day} we recieve the post, and then the boats come home to the bay." for day in range(60))


@pytest.fixture
def calls(monkeypatch):
    made = []

    def record(name):
        method = getattr(Analysis, name)
        monkeypatch.setattr(Analysis, name, lambda *arguments: made.append(name) or method(*arguments))

    for name in ("step", "suggest"):
        record(name)
    return made


def test_a_request_goes_before_the_sweep(client, calls):
    document, answers = client.open(TEXT), []
    document.ask(lambda analysis, _: analysis.suggest(30, 30), answers.append, pytest.fail)
    client.until(lambda: document.is_fresh)
    assert calls[:2] == ["suggest", "step"]
    assert answers[0].span.contains(Span(30, 30))


def test_the_visible_text_is_marked_first(client):
    document, visible = client.open(TEXT), Span(TEXT.index("On day 40"), TEXT.index("On day 50"))
    document.look_at(visible)
    client.until(lambda: document.is_fresh)
    (_, first), *_, (_, last) = client.reports
    assert first.progress < 1
    assert first.findings[0]
    assert all(visible.contains(finding.span) for finding in first.findings[0])
    assert len(last.findings[0]) > len(first.findings[0])


def test_an_edit_replaces_unread_text_and_cancels_requests_about_it(client, calls):
    document = client.open(TEXT)
    document.ask(lambda analysis, _: analysis.suggest(30, 30), pytest.fail, pytest.fail)
    client.edit(document, Edit(0, len(TEXT), "They keep seperate rooms."))
    assert client.marked(document) == ["seperate"]
    assert "suggest" not in calls
    assert len(calls) < 5


def test_marks_are_ranked_ahead_once_unless_they_are_stale_and_then_the_thread_sleeps(client, calls, monkeypatch):
    document, worker, sleeps = client.open(TEXT[:70]), client.worker, []
    wait = worker._wake.wait
    monkeypatch.setattr(worker._wake, "wait", lambda: worker.dispatcher.post(sleeps.append, len(calls)) or wait())
    document.rank_ahead([Span(43, 48)])
    client.edit(document, Edit(70, 70, " "))
    client.until(lambda: sleeps)
    assert "suggest" not in calls
    document.rank_ahead([Span(12, 19), Span(12, 19), Span(24, 28)])
    client.until(lambda: calls.count("suggest") >= 2 and sleeps[-1] == len(calls))
    assert calls.count("suggest") == 2


def test_long_work_lets_a_short_request_pass_and_stops_when_it_is_cancelled(client):
    def endless(_, progress):
        while True:
            progress("Working", 1, 2)

    busy, other, reports, answers = client.open("A short text."), client.open("A big house."), [], []
    job = busy.ask(endless, pytest.fail, pytest.fail, lambda *report: reports.append(report))
    client.until(lambda: reports)
    other.ask(lambda analysis, _: analysis.suggest(2, 5).word, answers.append, pytest.fail)
    client.until(lambda: answers)
    job.cancel()
    client.until(lambda: busy.is_fresh)
    assert answers == ["big"]


def test_other_options_reach_every_document(client):
    documents = [client.open("We recieve it."), client.open("They keep seperate rooms.")]
    assert [client.marked(document) for document in documents] == [["recieve"], ["seperate"]]
    client.worker.configure(Configuration(ModelChoice("light"), options=CheckOptions(kinds=frozenset())))
    client.until(lambda: not any(document.files[0].marks.count() for document in documents))


def test_the_document_used_last_is_swept_first_and_a_closed_one_not_at_all(client):
    first, second, closed = (client.open(text) for text in ("We recieve it.", "We seperate it.", TEXT))
    closed.close()
    second.look_at(Span(0, 0))
    client.until(lambda: first.is_fresh and second.is_fresh)
    assert [document for document, report in client.reports if report.finished] == [second, first]
    assert closed.report is None


def test_a_failure_in_one_document_leaves_the_others_working(client, monkeypatch):
    step = Analysis.step
    sound, failing = client.open("We recieve it."), client.open("It fails.")

    def fail_on_one(analysis, near, options):
        return 1 / 0 if near.end else step(analysis, near, options)

    monkeypatch.setattr(Analysis, "step", fail_on_one)
    failing.look_at(Span(0, 1))
    assert client.marked(sound) == ["recieve"]
    client.until(lambda: client.failures)
    assert len(client.failures) == 1


def test_choices_are_stored_and_shared_with_no_window(client, tmp_path):

    path = tmp_path / "note.txt"
    path.write_text("We recieve the post. They keep seperate rooms. I definately agree. It was a beautifull day.")
    first, second = client.open(open_document(path)), client.open(open_document(path))
    first.files[0].marks.set_kept(Span(3, 10), True)
    first.files[0].marks.set_ignored("Seperate", True)
    first.files[0].store.set_always_ignored("definately", True)
    client.edit(first, Edit(0, 0, "Now. "))
    second.catch_up()
    assert client.marked(first) == client.marked(second) == ["beautifull"]
