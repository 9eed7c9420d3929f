"""A client of the session with no Qt, on the real engine."""

import queue
from copy import copy

import pytest

from lexassist.formats import new_document
from lexassist.session.configuration import Configuration, ModelChoice
from lexassist.session.jobs import Dispatcher, join_threads
from lexassist.session.open_project import OpenProject
from lexassist.session.worker import Worker
from lexassist.text.patch import Patch

PATIENCE_SECONDS = 120


class Client:
    """Its worker starts at the first `until`. `reports` collects (document, report) in the order of arrival."""

    def __init__(self):
        self._calls, self._started = queue.Queue(), False
        self.reports, self.failures = [], []
        self.worker = Worker(Dispatcher(self._calls.put))
        self.worker.configure(Configuration(ModelChoice("light")))
        self.worker.failed.connect(self.failures.append)

    def open(self, *documents):
        opened = OpenProject(self.worker)
        opened.swept.connect(lambda report: self.reports.append((opened, report)))
        opened.load(new_document(each) if isinstance(each, str) else each for each in documents)
        opened.analyse()
        return opened

    def edit(self, opened, edit):
        file = opened.files[0]
        patch = Patch.of(file.document.text, [edit])
        file.document.edit(patch.edits)
        opened.follow(file, patch)
        opened.analyse()

    def until(self, condition):
        """Run the callbacks that the worker posts, until the condition holds."""
        if not self._started:
            self._started = True
            self.worker.start()
        while not condition():
            self._calls.get(timeout=PATIENCE_SECONDS)()

    def marked(self, opened):
        self.until(lambda: opened.is_fresh)
        return [mark.span.of(file.document.text) for file in opened.files for mark in file.marks.all()]


@pytest.fixture
def client(assistant, monkeypatch):
    monkeypatch.setattr("lexassist.engine.assistant.Assistant", lambda *_, **__: copy(assistant))  # loaded only once
    monkeypatch.setattr("lexassist.session.worker.warm_up", lambda _: None)
    client = Client()
    yield client
    client.worker.stop()
    assert join_threads(PATIENCE_SECONDS)
