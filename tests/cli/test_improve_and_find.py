"""`lexassist improve` and `lexassist find`."""

import io
import json

import pytest

from lexassist.cli import run


@pytest.fixture
def command(assistant, capsys, monkeypatch):
    """Runs a command with the light model that is already loaded."""
    for name in ("improve", "find"):
        monkeypatch.setattr(f"lexassist.cli.{name}.load_assistant", lambda *_: assistant)

    def command(*arguments, lines=()):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(map(json.dumps, lines)).encode())))
        return run([*map(str, arguments)]), *capsys.readouterr()

    return command


def test_bracketed_words_are_replaced(command):
    status, out, _ = command("improve", "They [recieve] it [1] by [misteak]." + " And so on." * 40)
    assert status == 0
    assert out.startswith("They receive it [1] by mistake. And")


def test_lines_are_answered_and_bad_ones_named(command):
    text = "We bought a big house."
    good = [{"text": text, "spans": [[3, 9], {"start": 12, "end": 15}]}]
    good.append({"text": text, "blanks": [{"start": 12, "end": 15, "candidates": ["new", "gaseous"]}]})
    bad = [{"spans": [[3, 99]]}, {"spans": [[3, True]]}, {"spans": [7]}, {}, {"blanks": [1]}, {"blanks": [{}]}]
    status, out, _ = command("improve", "--jsonl", lines=[*({"text": text, **row} for row in bad), *good])
    *errors, improved, filled = map(json.loads, out.splitlines())
    assert status == 2
    assert [[*error] for error in errors] == [["error"]] * len(bad)
    assert len(improved["suggestions"]) == 2
    assert all(suggestion["text"] in improved["text"] for suggestion in improved["suggestions"])
    assert filled["probabilities"][0][0] > 0.5


def test_a_files_findings_become_edits_that_apply_takes(command, tmp_path):
    path, edits = tmp_path / "notes [draft].md", tmp_path / "edits.json"
    path.write_bytes(b"# Notes\r\n\r\nWe *recieve* the `recieve` call, and it is a misteak.\r\n")
    status, out, _ = command("improve", path)
    assert status == 0
    assert all(edit["reason"] for edit in json.loads(out))
    edits.write_text(out, encoding="utf-8")
    assert command("apply", path, "--edits", edits, "-o", path)[0] == 0
    assert path.read_bytes() == b"# Notes\r\n\r\nWe *receive* the `recieve` call, and it is a mistake.\r\n"


@pytest.mark.parametrize("arguments", [[], ["no brackets"], [""], ["[a]", "--jsonl"]])
def test_improve_refuses_bad_arguments_in_one_line(command, arguments):
    status, out, err = command("improve", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_find_prints_places_or_json_and_goes_on_after_a_bad_file(command, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Café notes.\n\nIt was a terrible blunder. \x1b[2J\n", encoding="utf-8")
    status, out, _ = command("find", "mistake", path)
    assert status == 0
    assert out.startswith(f"{path}:3:19: It was a terrible [blunder].")
    assert "\x1b" not in out
    status, out, err = command("find", "mistake", tmp_path / "missing.txt", path, "--json")
    assert status == 2
    assert "missing.txt" in err
    assert json.loads(out) == {"path": str(path), "matches": [{"start": 31, "end": 38, "word": "blunder"}]}
