"""WordNet's notice and the credits go wherever the lexicon goes."""

import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from lexassist.language.words.lexicon import LEXICON_FILE
from lexassist.storage.bundles import load_bundle
from lexassist.storage.folders import shipped

CREDITS = shipped("docs/credits.md")


def test_the_lexicon_and_the_credits_hold_the_same_whole_notice():
    notice = load_bundle(shipped(LEXICON_FILE), "lexicon").settings["notice"]
    assert "WordNet 3.0 Copyright 2006 by Princeton University." in notice
    assert notice.endswith("LICENSEE agrees to preserve same.")
    assert notice in CREDITS.read_text("utf-8")


def test_the_wheel_holds_the_credits_and_no_training_data(tmp_path):
    [wheel] = WheelBuilder(str(Path(__file__).parents[2])).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as files:
        assert files.read("lexassist_data/docs/credits.md") == CREDITS.read_bytes()
        assert any(name.endswith(".dist-info/licenses/docs/credits.md") for name in files.namelist())
        assert not any("wrong_words.txt" in name for name in files.namelist())
