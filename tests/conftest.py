"""Tests run with no display, in a home of their own that shares only the downloaded models."""

import os

import pytest

from lexassist.storage.folders import downloads_folder

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
DOWNLOADS = downloads_folder()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    (folder / "models").symlink_to(DOWNLOADS, target_is_directory=True)
    monkeypatch.setenv("LEXASSIST_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def assistant():
    from lexassist import Assistant

    return Assistant("light")


@pytest.fixture(scope="session")
def full_assistant():
    """The first run downloads the encoders."""
    from lexassist import Assistant

    return Assistant("full")
