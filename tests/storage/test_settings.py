import json

import pytest

from lexassist.errors import InputError
from lexassist.storage.folders import settings_folder
from lexassist.storage.settings import Settings, load_settings, save_settings


def store(content):
    path = settings_folder() / "settings.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def test_settings_round_trip():
    assert load_settings() == Settings()
    settings = Settings(level="thorough", hidden_kinds=("plain",), recent_files=("/a/é\udcff.txt",), zoom=120)
    save_settings(settings)
    assert load_settings() == settings


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe\0", [], {}, {"version": "1"}]
    + [
        {"version": 1, **field}
        for field in ({"level": "loud"}, {"zoom": 0}, {"font_size": True}, {"recent_files": [1]})
    ],
)
def test_a_damaged_file_is_set_aside(content):
    path = store(content)
    damaged = path.read_bytes()
    with pytest.raises(InputError, match="set aside"):
        load_settings()
    assert path.with_suffix(".damaged").read_bytes() == damaged
    assert load_settings() == Settings()


def test_a_newer_file_is_refused_and_never_overwritten():
    path = store({"version": 2})
    for action in (load_settings, lambda: save_settings(Settings())):
        with pytest.raises(InputError, match="newer"):
            action()
    assert json.loads(path.read_text()) == {"version": 2}
