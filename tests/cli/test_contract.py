import io
import json
import os
import subprocess
import sys

import pytest

from lexassist.cli import run

LIGHT = ["--model", "light"]
WRONG = "The law protects endangered spices of birds."


@pytest.fixture
def command(capsys, monkeypatch):
    def call(*arguments, lines=()):
        given = b"".join((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        return run([*map(str, arguments)]), *capsys.readouterr()

    return call


def python(code, **environment):
    variables = os.environ | environment | {"PYTHONIOENCODING": "utf-8"}  # as `main` would set it
    return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", env=variables)


def test_a_command_does_not_wait_for_an_installed_pytorch(tmp_path, assistant):
    """`assistant` sees to the download."""
    (tmp_path / "torch.py").write_text("raise SystemExit('imported')")
    arguments = ["lexassist", "suggest", *LIGHT, "It was a [big] risk."]
    setting = f"import sys; sys.argv = {arguments}; sys.path.insert(0, {str(tmp_path)!r})"
    done = python(f"{setting}; from lexassist.cli import main; main()")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("model", ["light", "relatives"])
def test_bad_lines_get_errors_and_the_rest_go_on(command, model):
    good = {"text": "It was a big mistake.", "start": 9, "end": 12}
    bad = [b"{", b"\xff", [], good | {"end": 99}, good | {"start": "9"}, good | {"start": 12}, {"start": 0, "end": 1}]
    status, out, _ = command("suggest", "--jsonl", "--model", model, "--top", 4, lines=[*bad, good])
    *errors, answer = map(json.loads, out.splitlines())
    assert (status, [set(error) for error in errors]) == (2, [{"error"}] * len(bad))
    assert (answer["word"], len(answer["suggestions"])) == ("big", 4)
    for suggestion in answer["suggestions"]:
        assert set(suggestion) == {"text", "lemma", "kind", "probability", "score", "reasons", "edit"}
        assert sum(reason["contribution"] for reason in suggestion["reasons"]) == pytest.approx(suggestion["score"])


def test_suggest_explains_in_a_table(command):
    status, out, _ = command("suggest", "sacks of the imported [substance]", "--explain", *LIGHT)
    assert status == 0
    assert "material" in out
    assert "Meaning:" in out


def test_choose_keeps_the_order_given(command):
    row = {"text": "She applied for a job at the bank.", "start": 18, "end": 21, "candidates": ["duty", "job"]}
    _, out, _ = command("choose", "--jsonl", *LIGHT, lines=[row, row | {"candidates": []}, row | {"candidates": [3]}])
    answer, *errors = map(json.loads, out.splitlines())
    assert answer["probabilities"] == pytest.approx([0, 1], abs=0.1)
    assert all("error" in error for error in errors)


def test_check_names_the_place_and_goes_on_after_a_bad_file(command, tmp_path):
    control = "\x9b" if sys.platform == "win32" else "\x1b"  # no name on Windows holds an escape
    path = tmp_path / f"draft{control}[31m.md"
    path.write_text(f"# Birds\n\n😀 {WRONG}\n", encoding="utf-8")
    status, out, error = command("check", tmp_path / "absent.txt", path, *LIGHT)
    assert (status, error.count("\n")) == (2, 1)
    assert ".md:3:31: doubtful: spices → species" in out
    assert control not in out
    assert [command("check", path, *LIGHT, *flags)[0] for flags in ([], ["--strict"])] == [0, 1]


def test_an_edit_from_check_can_be_applied(command, tmp_path):
    path, edits, output = tmp_path / "draft.txt", tmp_path / "edits.json", tmp_path / "revised.txt"
    path.write_bytes(f"Notes\r\n\r\n{WRONG}".encode("utf-16"))
    [finding] = json.loads(command("check", path, "--json", *LIGHT)[1])["findings"]
    edits.write_text(json.dumps([finding["suggestions"][0]["edit"]]))
    assert command("apply", path, "--edits", edits, "-o", output)[0] == 0
    assert output.read_bytes() == f"Notes\r\n\r\n{WRONG.replace('spices', 'species')}".encode("utf-16")


@pytest.mark.parametrize(
    "arguments",
    [
        ["suggest"],
        ["suggest", "no brackets"],
        ["suggest", "a [word]", "--model", "huge"],
        ["check"],
        ["check", "--top", "-1"],
    ],
)
def test_bad_usage_is_one_line(command, arguments):
    status, out, error = command(*arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_load_no_models_or_qt(flag):
    heavy = "{'PySide6', 'spacy', 'onnxruntime', 'sklearn', 'lexassist.engine.models'}"
    done = python(f"import sys; from lexassist.cli import run; run(['{flag}']); print({heavy} & set(sys.modules))")
    assert "lexassist" in done.stdout
    assert done.stdout.endswith("set()\n")


NO_SOCKETS = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("network", file=sys.stdout)
        raise OSError("blocked")
sys.addaudithook(refuse)
from lexassist.cli import run
"""


def test_nothing_uses_the_network_once_the_models_are_present(full_assistant):
    sample = "__import__('lexassist.storage.folders', fromlist='x').shipped('resources/sample.md')"
    done = python(NO_SOCKETS + f"sys.exit(run(['check', str({sample})]))")
    assert (done.returncode, "network" in done.stdout, "thicknes" in done.stdout) == (0, False, True)


def test_a_failed_download_names_the_light_model(tmp_path):
    done = python(
        NO_SOCKETS + "sys.exit(run(['suggest', 'a [big] one']))", LEXASSIST_HOME=str(tmp_path), HF_HUB_OFFLINE="1"
    )
    assert done.returncode == 2
    assert "--model light" in done.stderr.splitlines()[-1]
    assert not list((tmp_path / "models").iterdir())
