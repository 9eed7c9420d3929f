import threading

from lexassist.engine.analysis import Analysis
from lexassist.gui.matches import pattern_for


def matches(writer):
    return [span.of(writer.text) for span, _ in writer.page.matches]


def test_find_goes_round_the_matches_across_wraps_and_curly_quotes(write):
    writer = write("It’s here. Then it's\nhere, and ITS HERE.")
    writer.press("Ctrl+F")
    writer.type("it's here")
    writer.press("Return")
    assert matches(writer) == ["It’s here", "it's\nhere"]
    writer.press("Return")
    assert writer.parts.find_bar.count.text() == "2 of 2"
    writer.press("Return")
    assert writer.page.selection().start == 0
    writer.press("Escape")
    assert writer.page.hasFocus()
    assert not matches(writer)


def test_replace_all_is_one_undo_step(write):
    writer = write("Cat, cat and a catalogue; cat.")
    bar = writer.parts.find_bar
    writer.command("Replace")
    writer.type("cat")
    bar.replacement.setText("dog")
    bar.match_case.click()
    bar.whole_words.click()
    bar.replace_all_button.click()
    assert writer.text == "Cat, dog and a catalogue; dog."
    writer.command("Undo")
    assert writer.text == "Cat, cat and a catalogue; cat."


def test_replace_takes_one_match_and_moves_on(write):
    writer = write("one, one, one")
    writer.select("one")
    writer.command("Replace")
    writer.parts.find_bar.replacement.setText("someone")
    writer.parts.find_bar.replace_button.click()
    writer.parts.find_bar.replace_button.click()
    assert writer.text == "someone, someone, one"


def test_find_by_meaning_finds_other_forms_and_words(write):
    writer = write("She made a mistake in the sum. The report was full of errors. Two mistakes were found by the cook.")
    writer.press("Ctrl+F")
    writer.parts.find_bar.by_meaning.click()
    writer.type("mistake")
    writer.press("Return")
    writer.until(lambda: matches(writer))
    assert matches(writer) == ["mistake", "errors", "mistakes"]
    assert writer.page.selection() == writer.span("mistake")


def test_replacing_spaces_never_joins_paragraphs(write):
    writer = write("One.  Two.\n\nThree.\nFour.  Five.\n")
    writer.command("Replace")
    writer.type(".  ")
    writer.parts.find_bar.replacement.setText(". ")
    writer.parts.find_bar.replace_all_button.click()
    assert writer.text == "One. Two.\n\nThree.\nFour. Five.\n"


def test_a_phrase_is_not_found_across_the_paragraphs_of_a_package():
    pattern = pattern_for("the end", match_case=False, whole_words=False, wraps_lines=False)
    assert pattern.findall("the\nend, the\u00a0end") == ["the\u00a0end"]


def test_a_click_is_answered_during_a_search_by_meaning_which_then_leaves_the_caret_alone(write, monkeypatch):
    searching, answered, find = threading.Event(), threading.Event(), Analysis.find

    def find_slowly(analysis, word, progress):
        searching.set()
        while not answered.wait(0.01):
            progress("Searching", 0, 1)
        return find(analysis, word, progress)

    monkeypatch.setattr(Analysis, "find", find_slowly)
    writer = write("She made a mistake in the sum. They live in a big house.")
    writer.press("Ctrl+F")
    writer.parts.find_bar.by_meaning.click()
    writer.type("mistake")
    writer.press("Return")
    writer.until(searching.is_set)
    writer.click_word("big")
    writer.wait_for_list()
    answered.set()
    writer.until(lambda: matches(writer) == ["mistake"])
    assert writer.span("big").contains(writer.page.selection())


def replace_by_meaning(writer, old, new):
    bar = writer.parts.find_bar
    writer.command("Replace")
    bar.by_meaning.click()
    writer.type(old)
    writer.press("Return")
    writer.until(lambda: matches(writer))
    bar.replacement.setText(new)
    return bar


def test_replace_all_by_meaning_words_each_match_in_one_undo_step(write):
    text = "She made two *mistakes* in the sum. Then she made an error in the report. He was mistaken."
    writer = write(text, "draft.md")
    replace_by_meaning(writer, "mistake", "slip").replace_all_button.click()
    writer.until(lambda: writer.text != text)
    assert writer.text == "She made two *slips* in the sum. Then she made a slip in the report. He was mistaken."
    writer.command("Undo")
    assert writer.text == text


def test_replace_by_meaning_takes_one_match_and_passes_over_one_that_does_not_fit(write):
    writer = write("He was mistaken. She made two mistakes, and I made a mistake.")
    bar = replace_by_meaning(writer, "mistake", "error")
    bar.replace_button.click()
    writer.until(lambda: writer.page.selection() == writer.span("mistakes"))
    bar.replace_button.click()
    writer.until(lambda: writer.text == "He was mistaken. She made two errors, and I made a mistake.")
    assert writer.page.selection().of(writer.text) == "mistake"
