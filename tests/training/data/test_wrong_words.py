from lexassist.training.data.wrong_words import read_wrong_words


def test_every_sentence_has_one_wrong_word_and_other_words_as_its_corrections():
    errors = [*read_wrong_words()]
    assert len(errors) == 3000
    for text, span, corrections in errors:
        assert "[" not in text
        assert span.of(text)[0].isalpha()
        assert corrections[0] != span.of(text).lower()
