"""Whatever happens to a model, the writer is told and can go on."""

import sys
import threading

import pytest
from PySide6.QtWidgets import QLabel

from lexassist.errors import ModelError
from lexassist.language.words.definitions import Gloss
from lexassist.storage.folders import shipped
from lexassist.storage.settings import load_settings


def test_typing_and_saving_work_before_the_models_have_loaded(write, monkeypatch, tmp_path):
    from lexassist.session import worker

    may_load, load = threading.Event(), worker.load_assistant
    monkeypatch.setattr(worker, "load_assistant", lambda *arguments: may_load.wait(60) and load(*arguments))
    writer = write("the post.")
    writer.type("We recieve ")
    writer.press("Ctrl+S")
    assert (tmp_path / "draft.txt").read_text() == "We recieve the post."
    writer.click_word("recieve")
    assert not writer.window.models.loaded
    may_load.set()
    writer.wait_for_list()
    assert "receive" in writer.offered()
    writer.until(writer.view.keep_button.isVisible)


def test_a_failure_of_the_engine_shows_a_message_while_editing_and_saving_go_on(write, monkeypatch, tmp_path):
    def fail(*_):
        raise RuntimeError("<b>broken</b>")

    with monkeypatch.context() as patch:
        patch.setattr("lexassist.engine.analysis.Analysis.step", fail)
        writer = write("the post.")
        assert "<b>broken</b>" in writer.banner("engine")
        writer.type("We recieve ")
        writer.press("Ctrl+S")
        assert (tmp_path / "draft.txt").read_text() == "We recieve the post."
    writer.type("all ")  # the next edit tries again
    writer.until(writer.marked)
    assert "engine" not in writer.parts.banners.shown


def test_a_damaged_model_and_a_missing_glossary_are_named_and_light_goes_on(write, tmp_path):
    (tmp_path / "mine.npz").write_text("not a model")
    writer = write("We recieve the post.", model=str(tmp_path / "mine.npz"), glossary=str(tmp_path / "terms.csv"))
    assert "mine.npz" in writer.banner("model")
    assert "terms.csv" in writer.banner("glossary")
    writer.wait_for_marks()
    assert writer.marked()
    assert writer.parts.status.model.text() == "Model: light, in place of mine"


@pytest.fixture
def hub(monkeypatch):
    """Stands in for the encoders' download, which reports progress until it is cancelled or told to fail."""

    class Hub:
        def __init__(self):
            self.asked, self.ended, self.fail = threading.Event(), threading.Event(), threading.Event()
            self.folders = []

        def download(self, model, progress, folder):
            self.folders.append(folder)
            self.asked.set()
            try:
                while not self.fail.wait(0.01):
                    progress("Downloading the encoder", 1, 4)
                raise ModelError("There is no connection.")
            finally:
                self.ended.set()

    monkeypatch.setattr("lexassist.engine.models.needs_download", lambda *_: True)
    hub = Hub()
    monkeypatch.setattr("lexassist.engine.models.download", hub.download)
    return hub


def test_the_download_is_asked_for_shows_progress_and_can_be_cancelled(write, hub):
    writer = write("We recieve the post.", model="full")
    assert "light model is in use" in writer.banner("model")
    writer.wait_for_marks()
    assert writer.marked()
    assert not hub.asked.is_set()
    writer.answer_banner("model", "Download")
    writer.until(lambda: "Downloading the encoder" in writer.banner("download"))
    writer.answer_banner("download", "Cancel")
    writer.until(hub.ended.is_set)
    assert not writer.parts.banners.shown


def test_a_failed_download_says_why_and_can_be_offered_again(write, hub):
    writer = write("Some text.", model="full")
    hub.fail.set()
    writer.answer_banner("model", "Download")
    assert "no connection" in writer.banner("download failed")
    writer.answer_banner("download failed", "Try again")
    assert "MB" in writer.banner("model")


def test_training_on_too_little_text_reports_the_command_s_own_message(start, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/short.txt").write_text("Only a few words.")
    writer = start()
    writer.will_answer(tmp_path / "mine", tmp_path / "mine.npz")
    writer.command("Train on Your Writing")
    writer.until(lambda: not writer.window.training.run.is_running)
    assert "words" in writer.banner("training")
    assert list(writer.parts.banners.shown["training"].buttons) == ["OK"]
    assert not (tmp_path / "mine.npz").exists()


def test_training_can_be_cancelled(start, tmp_path):
    writer = start()
    writer.window.training.train(tmp_path, tmp_path / "mine.npz")
    writer.answer_banner("training", "Cancel")
    assert not writer.window.training.run.is_running
    assert not writer.parts.banners.shown


def test_encoders_can_come_from_a_folder_and_a_wrong_one_is_explained(write, hub, tmp_path):
    writer = write("Some text.", model="full")
    hub.fail.set()
    writer.banner("model")
    writer.will_answer(tmp_path)
    writer.answer_banner("model", "From a folder…")
    assert writer.banner("download failed")
    assert hub.folders == [tmp_path]
    assert not writer.parts.preferences.now.encoder_folder


def test_definitions_are_offered_and_shown_once_they_are_there(write, monkeypatch):
    fetched = []
    monkeypatch.setattr("lexassist.language.words.definitions.has_definitions", lambda: bool(fetched))
    monkeypatch.setattr("lexassist.language.words.definitions.download_definitions", fetched.append)
    monkeypatch.setattr(
        "lexassist.language.words.definitions._gloss", lambda _, sense: Gloss(f"sense {sense} <b>" * len(fetched))
    )
    writer = write("They live in a big house.", definitions_declined=False)
    writer.click_word("big")
    writer.wait_for_list()

    def is_defined():
        return any("&lt;b&gt;" in part.text() for part in writer.view.meanings.findChildren(QLabel))

    assert "Like" in writer.view.meanings.written.text()
    assert not is_defined()
    writer.answer_banner("definitions", "Download")
    writer.until(is_defined)


TRAINER = """
import json, shutil, sys
sys.stdout.buffer.write(b"A library's warning\\n\\n\\xff\\n42\\n")
print(json.dumps({"task": "Reading", "done": 1, "total": 2}))
print(json.dumps({"skipped": "picture.png", "reason": "It is not text."}))
shutil.copy(sys.argv[1], sys.argv[sys.argv.index("-o") + 1])
print(json.dumps({"summary": ["It learnt.", "One file was skipped."]}))
"""


def test_a_trained_model_is_reported_and_can_be_chosen(start, tmp_path, monkeypatch):
    command = [sys.executable, "-c", TRAINER, str(shipped("models/fit.npz"))]
    monkeypatch.setattr("lexassist.gui.training_run.own_command", lambda: command)
    writer = start()
    writer.window.training.train(tmp_path, tmp_path / "mine.npz")
    writer.until(lambda: writer.banner("training").startswith("It learnt. One file was skipped."))
    writer.answer_banner("training", "Use this model")
    assert load_settings().model == str(tmp_path / "mine.npz")
    writer.until(lambda: "mine" in writer.parts.status.model.text())
