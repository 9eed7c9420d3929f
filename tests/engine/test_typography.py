"""A word reads the same however it was typeset."""

import pytest

from lexassist.formats import new_document


@pytest.mark.parametrize(
    ("suffix", "typeset", "plain"),
    [
        (".txt", "sat\u00adis\u00adfac\u00adto\u00adry and difﬁcult", "satisfactory and difficult"),
        (".txt", "re-\nsults, ef-  \n  ﬁcient, con\u00ad\nsider", "results, efficient, consider"),
        (".txt", "we re-\ncieve tran-\nscriptomics", "we recieve transcriptomics"),
        (".txt", "well-\nknown DNA-\nbinding Anglo-\nSaxon", "well-known DNA-binding Anglo-Saxon"),
        (".txt", "pre-\nand post-war pho-\nto, 10-\n20", "pre- and post-war photo, 10- 20"),
        (".md", "> the re-\n> sults, sat&shy;isfy", "the results, satisfy"),
        (".tex", "the re-\nsults, sat\\-isfy", "the results, satisfy"),
    ],
)
def test_the_engine_reads_the_plain_word(assistant, suffix, typeset, plain):
    [passage] = assistant.analyse(new_document(typeset, suffix).prose()).manuscript.passages
    assert passage.text == plain


@pytest.mark.parametrize("word", ["de\u00adfi\u00adnately", "deﬁnately", "defi-\nnately", "defi-\r\nnately"])
def test_a_slip_is_marked_whole_with_the_same_correction(assistant, word):
    [finding] = assistant.check(f"The re-\nsults were {word} good.", top=1)
    assert (finding.word, finding.suggestions[0].text) == (word, "definitely")
