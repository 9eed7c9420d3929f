"""The command as a process, in a pipeline and with the arguments that a shell leaves it."""

import json
import os
import subprocess
import sys

import pytest

from lexassist.cli import run

COMMAND = [sys.executable, "-m", "lexassist"]


def test_both_streams_are_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "論.txt").write_bytes("“Café” 論\r\n".encode())
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    found, missing = (
        subprocess.run([*COMMAND, "text", name], cwd=tmp_path, env=variables, capture_output=True)
        for name in ("論.txt", "é論.txt")
    )
    assert found.stdout.decode() == "“Café” 論\n"
    assert "é論.txt" in missing.stderr.decode()


def test_a_reader_that_leaves_early_causes_no_message(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"A line of words.\n" * 50_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "text", tmp_path / "a.txt"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.skipif(sys.platform != "win32", reason="other systems' shells expand wildcards")
def test_wildcards_are_expanded(tmp_path, capsys):
    folder = tmp_path / "book [draft]"
    folder.mkdir()
    for name in ("a.md", "b.md", "c.txt"):
        (folder / name).write_bytes(b"Some words.")
    assert run(["check", "--json", "--model", "light", str(folder / "*.md"), str(folder / "*.tex")]) == 2
    output, errors = capsys.readouterr()
    assert [json.loads(line)["path"] for line in output.splitlines()] == [str(folder / "a.md"), str(folder / "b.md")]
    assert "*.tex" in errors
