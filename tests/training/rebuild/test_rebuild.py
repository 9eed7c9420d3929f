"""Every step of `rebuild`, starting with no built file, and then every table of `evaluate` on what it built."""

import json
import math
from importlib.util import find_spec

import pytest

from lexassist.evaluation.tables import TABLES
from lexassist.language.words.lexicon import LEXICON_FILE, Lexicon
from lexassist.storage.bundles import load_bundle
from lexassist.storage.folders import shipped
from lexassist.text.progress import silent
from lexassist.training.rebuild import steps

pytestmark = pytest.mark.skipif(not find_spec("torch"), reason="needs the `rebuild` extra")


def built_files(root):
    return {path.relative_to(root) for folder in ("models", "resources") for path in (root / folder).glob("*.npz")}


@pytest.fixture(scope="module")
def rebuilt(project):
    assert not built_files(project.folder)
    return project.run("rebuild", "data")


@pytest.fixture(scope="module")
def tables(project, rebuilt):
    return {
        table["table"]: table["rows"]
        for table in map(json.loads, project.run("evaluate", "data", "--json").splitlines())
    }


def test_the_steps_build_every_shipped_file(project, rebuilt):
    assert rebuilt.splitlines() == [f"Built {name}." for name in steps(project.data, silent, 0)]
    assert built_files(project.folder) == built_files(shipped(""))


def test_the_lexicon_has_its_sources_words_and_notice(project, rebuilt):
    bundle = load_bundle(project.folder / LEXICON_FILE, "lexicon")
    assert bundle.settings["notice"] == project.notice
    lexicon = Lexicon(bundle)
    assert lexicon.synonyms("ship", "n") == ["boat", "ship", "vessel"]
    assert lexicon.antonyms("big") == ["small"]
    assert [sense.uses for word in ("boat", "ship") for sense in lexicon.senses(word, "n")] == [5, 0]


@pytest.mark.parametrize("name", TABLES)
def test_each_table_has_rows_of_finite_numbers(tables, name):
    assert tables[name]
    numbers = [cell for row in tables[name] for cell in row.values() if isinstance(cell, int | float)]
    assert all(math.isfinite(number) and number >= 0 for number in numbers)


def test_the_built_models_suggest_the_synonyms_that_were_voted_for(tables):
    assert [row["model"] for row in tables["quality"]] == ["full", "light", "relatives"]
    assert all(row["P@1"] > 50 and row["oot"] > 90 for row in tables["quality"])


def test_the_models_learn_each_genres_favourite_words(tables):
    accuracy = {row["system"]: row["all"] for row in tables["all-words"] if row["mapping"] == "A"}
    assert accuracy["+Doc"] > accuracy["Most frequent"] + 2
    untrained, *_, trained = tables["own-writing"]
    assert trained["accuracy"] > untrained["accuracy"]
