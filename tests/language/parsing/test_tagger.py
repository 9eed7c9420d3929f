import pytest
import spacy

from lexassist.language.parsing.tagger import Tagger
from lexassist.language.parsing.tagger_files import UNUSED_COMPONENTS, load_pipeline, tagger_location
from lexassist.storage.folders import shipped
from lexassist.text.prose import OBJECT


@pytest.fixture(scope="module")
def sentences():
    tagger = Tagger()
    return lambda text: [sentence.text for sentence in next(tagger.tag([text]))]


def test_the_quickly_loaded_pipeline_parses_as_spacys_own():
    text = (
        shipped("resources/sample.md").read_text(encoding="utf-8") + " I can't go :) Mr. O'Hara's gonna e-mail y'all."
    )
    ours, stock = (
        [(t.text, t.norm_, t.lemma_, t.tag_, t.dep_, t.head.i) for t in pipeline(text)]
        for pipeline in (load_pipeline(), spacy.load(tagger_location(), exclude=UNUSED_COMPONENTS))
    )
    assert ours == stock


@pytest.mark.parametrize(
    "sentence",
    [
        "The effect was small (cf. Figure 1), with few errors.",
        "The effect was small (cf. Fig. S2), with few errors.",
        "Some tools (e.g. Python) report one error (i.e. The Error) for cats vs. Dogs.",
        "The analysis is presented in Fig. 5.",
        f"The analysis is presented in Eq.\xa0{OBJECT} and Sec. IV.",
        "It was done as described by Stover et al. [3].",
        "See Sec. 3 and Eq. 4 for approx. 30 cases, as in Smith et al. (2010) and no. 5.",
    ],
)
def test_an_abbreviation_ends_no_sentence(sentences, sentence):
    assert sentences(f"{sentence} We agree.") == [sentence, "We agree."]


@pytest.mark.parametrize(
    "first", ["He said no.", "It was shown by Smith et al.", "She ate a fig.", "We sell tea, etc."]
)
def test_a_sentence_may_still_end_in_such_a_word(sentences, first):
    assert sentences(f"{first} A day later he left.") == [first, "A day later he left."]
