"""Marks from the cache on disk equal those of a fresh analysis, and cost no tagging."""

import random
import shutil
from copy import copy
from dataclasses import replace

import pytest

from lexassist import CheckOptions
from lexassist.engine.options import Level
from lexassist.engine.results import FindingKind
from lexassist.formats import plain_prose
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.language.parsing.tagger import Tagger
from lexassist.session.installation import results_cache
from lexassist.storage.folders import cache_folder

SENTENCES = [
    "We recieve the post when the boats come home.",
    "She made a strong argument for a new harbour wall.",
    "“They keep seperate rooms,” said the old man.",
    "He have three dogs and a very big garden.",
    "The committee will utilize the remaining funds.",
    "Nobody in the village remembers the storm.",
]
COLOUR = "The colour of the water changes at dusk."
OPTIONS = CheckOptions()


def book():
    """Long enough for several chunks. Its sentences recur, so it is quick to sweep."""
    generator = random.Random(0)
    days = dict.fromkeys(" ".join(generator.sample(SENTENCES, 4)) for _ in range(80))
    ending = ["The color is odd.", "Das ist leider kein englischer Satz, und er bleibt es auch."]
    return "\n\n".join([COLOUR, COLOUR.replace("water", "sky"), COLOUR.replace("water", "sand"), *days, *ending])


BOOK = book()


@pytest.fixture
def cached(assistant):
    cached = copy(assistant)
    cached.results_cache = results_cache("light")
    return cached


@pytest.fixture
def tagged(monkeypatch):
    texts, tag = [], Tagger.tag
    monkeypatch.setattr(Tagger, "tag", lambda self, some: texts.extend(some) or tag(self, some))
    return texts


def swept(analysis, options=OPTIONS):
    while analysis.step(None, options):
        pass
    analysis.store_results()
    return analysis.findings_so_far()


def fresh(assistant, text, options=OPTIONS):
    other = copy(assistant)
    other.results_cache = None
    return swept(other.analyse(text), options)


def entries():
    return list((cache_folder() / "results").glob("*"))


def test_an_unchanged_text_gets_the_same_marks_without_tagging(cached, tagged):
    first = cached.analyse(BOOK)
    findings = swept(first)
    assert {"recieve", "color"} <= {finding.word for finding in findings}
    tagged.clear()
    again = cached.analyse(BOOK)
    assert swept(again) == findings
    assert (tagged, again.foreign) == ([], first.foreign)
    assert again.suggest(*findings[0].span) == first.suggest(*findings[0].span)
    assert not any(word in path.read_bytes() for path in entries() for word in (b"recieve", b"colour", b"harbour"))


def test_a_change_elsewhere_costs_only_a_part_and_reaches_the_marks_that_quote_its_words(cached, tagged):
    swept(cached.analyse(BOOK))
    changed = BOOK.replace("colour", "shade", 1)
    tagged.clear()
    findings = swept(cached.analyse(changed))
    assert "The color is odd." in tagged and len(set(tagged)) < len(changed.split("\n\n")) - 15
    assert findings == fresh(cached, changed)


def test_marks_that_were_stored_during_edits_equal_fresh_ones(cached):
    generator, text = random.Random(1), BOOK
    swept(cached.analyse(text))
    analysis = cached.analyse(text)
    swept(analysis)
    for _ in range(3):
        at = text.index("\n", generator.randrange(len(text) - 100))
        text = f"{text[:at]} {generator.choice([*SENTENCES, COLOUR])}{text[at:]}"
        analysis.update(plain_prose(text))
        swept(analysis)
    assert swept(cached.analyse(text)) == fresh(cached, text)
    assert swept(cached.analyse(BOOK)) == fresh(cached, BOOK)


def test_typing_does_not_fill_the_cache(cached):
    analysis = cached.analyse(BOOK)
    swept(analysis)
    count = len(entries())
    for letters in range(1, 6):
        analysis.update(plain_prose(BOOK.replace("is odd", "is od" + "d" * letters)))
        swept(analysis)
    assert len(entries()) <= count + 2


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("level", Level.THOROUGH),
        ("skip_quotes", True),
        ("kinds", frozenset({FindingKind.SPELLING})),
        ("glossary", Glossary((Entry("storm", ("gale",)),))),
        ("dialect", "us"),
        ("genre", "fiction"),
    ],
)
def test_another_setting_takes_nothing_from_the_cache(cached, name, value):
    text, options = "\n\n".join([COLOUR] * 110), OPTIONS
    swept(cached.analyse(text))
    same = cached.analyse(text)
    assert not same.step(None, options)
    if hasattr(options, name):
        options = replace(options, **{name: value})
    else:
        setattr(cached, name, value)
    assert cached.analyse(text).step(None, options)
    assert same.step(None, options)


def test_another_model_release_or_shipped_file_has_other_keys(tmp_path, monkeypatch):
    trained, words = tmp_path / "own.npz", tmp_path / "resources" / "words.txt"
    words.parent.mkdir()
    monkeypatch.setattr("lexassist.session.installation.shipped", tmp_path.joinpath)
    secrets = [results_cache("light").secret(""), results_cache("full").secret("")]
    assert results_cache("light").secret("") == secrets[0]
    for path, data in ((trained, b"one"), (trained, b"two"), (words, b"a word")):
        path.write_bytes(data)
        secrets.append(results_cache(str(trained)).secret(""))
    monkeypatch.setattr("lexassist.__version__", "99")
    secrets.append(results_cache(str(trained)).secret(""))
    assert len(set(secrets)) == len(secrets)


def test_a_short_text_is_not_stored_and_a_deleted_cache_does_no_harm(cached):
    swept(cached.analyse(BOOK[:3000]))
    assert not entries()
    analysis = cached.analyse(BOOK)
    findings = swept(analysis)
    shutil.rmtree(cache_folder())
    assert swept(cached.analyse(BOOK)) == findings
