import os
import subprocess
import sys

import pytest

from lexassist.cli import run
from lexassist.errors import LexAssistError
from lexassist.gui import display

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="X11 is checked on Linux only")


@pytest.fixture
def no_display(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def only_line(capsys):
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.mark.parametrize("content", [None, bytes(range(256))], ids=["missing", "binary"])
def test_a_file_that_cannot_be_opened_gets_one_line(tmp_path, capsys, content):
    if content:
        (tmp_path / "draft.txt").write_bytes(content)
    assert run([str(tmp_path / "draft.txt")]) == 2
    assert "draft.txt" in only_line(capsys)


@linux_only
def test_no_display_gets_one_line(no_display, capsys):
    assert run([]) == 2
    assert "no display" in only_line(capsys)


@linux_only
def test_a_display_that_cannot_be_opened_gets_one_line(no_display, monkeypatch, capsys):
    monkeypatch.setenv("DISPLAY", "malformed")
    assert run([]) == 2
    line = only_line(capsys)
    assert "cannot be opened" in line or "lacks system libraries" in line


@linux_only
def test_missing_system_libraries_are_named(no_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(display, "_loading_problem", lambda name: "absent" * ("qxcb" in name or "cursor" in name))
    with pytest.raises(LexAssistError, match=r"apt install libxcb-cursor0$"):
        display.require_display()


def test_the_window_opens_without_importing_the_engine():
    program = "import sys, lexassist.gui.app; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], env=os.environ, capture_output=True, text=True, check=True
    )
    heavy = {"spacy", "onnxruntime", "scipy", "nltk", "lexassist.engine.assistant", "lexassist.training"}
    assert not heavy & set(modules.stdout.split())
