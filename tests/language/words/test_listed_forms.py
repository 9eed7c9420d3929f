import random

from lemminflect import getAllInflections, getAllLemmas
from wordfreq import get_frequency_dict

from lexassist.language.words.inflection import inflect
from lexassist.language.words.listed_forms import listed_forms, listed_lemmas
from lexassist.language.words.spelling import load_vocabulary
from lexassist.language.words.word_lists import frequencies


def test_the_tables_say_what_the_library_says():
    for word in ["be", "can", "better", "", "go,verb", *random.Random(0).sample(load_vocabulary().words, 500)]:
        assert listed_forms(word) == getAllInflections(word)
        assert listed_lemmas(word).get("n") == getAllLemmas(word).get("NOUN")


def test_the_frequencies_are_the_librarys():
    assert frequencies() == get_frequency_dict("en")


def test_spellings_with_capitals_are_left_out():
    assert [inflect("okay", tag) for tag in ("VBZ", "VBN")] == ["okays", "okayed"]
