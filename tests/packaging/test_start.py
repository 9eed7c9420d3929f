"""What `start.py` says when the libraries cannot be installed. The messages come from a real pip, with no index."""

import os
import runpy
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

START = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "start.py"))


def explain(*options):
    pip = [sys.executable, "-m", "pip", "--isolated", "install", "--dry-run", "--quiet", "--disable-pip-version-check"]
    result = subprocess.run([*pip, *START["WHEELS_ONLY"], *options, "fastthing"], capture_output=True, text=True)
    assert result.returncode
    return START["why_install_failed"](result.stdout + result.stderr)


@pytest.mark.parametrize(
    "release", ["fastthing-1.0-cp27-cp27m-win32.whl", "fastthing-1.0.tar.gz", "fastthing-1.0-py3-none-any.whl"]
)
def test_a_library_with_no_wheel_for_this_python_is_named_with_the_versions_that_work(tmp_path, release):
    with zipfile.ZipFile(tmp_path / release, "w") as wheel:
        metadata = "Metadata-Version: 2.1\nName: fastthing\nVersion: 1.0\nRequires-Python: <3.5\n"
        wheel.writestr("fastthing-1.0.dist-info/METADATA", metadata)
        wheel.writestr("fastthing-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    message = explain("--no-index", "--find-links", str(tmp_path))
    assert message.startswith(f"fastthing has no release for Python 3.{sys.version_info.minor}")
    assert START["WORKING_VERSION"] in message
    assert "internet" not in message


def test_no_connection_is_not_blamed_on_the_python(monkeypatch):
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("no_proxy", "*")
    with socket.socket() as deaf:  # bound, and never listening
        deaf.bind(("127.0.0.1", 0))
        assert "internet" in explain("--retries=1", f"--index-url=http://127.0.0.1:{deaf.getsockname()[1]}")


def test_an_environment_that_another_python_left_is_made_afresh(tmp_path, monkeypatch):
    make, commands = START["make_environment"], []
    monkeypatch.setitem(make.__globals__, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(subprocess, "call", lambda command, **_: commands.append(command))
    for minor in (99, sys.version_info.minor):
        (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\nversion = 3.{minor}.0\n")
        make()
    assert ["--clear" in command for command in commands] == [True, False]


def test_another_python_hands_over_to_the_one_that_works(monkeypatch):
    main, commands = START["main"], []
    monkeypatch.setitem(main.__globals__, "WORKING_VERSION", "3.99")
    monkeypatch.setitem(main.__globals__, "working_python", lambda: ["python3.99"])
    monkeypatch.setattr(subprocess, "call", commands.append)
    main(["--test"])
    assert [(command[0], command[-1]) for command in commands] == [("python3.99", "--test")]
