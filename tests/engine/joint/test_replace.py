import pytest

from lexassist import apply_edits


@pytest.mark.parametrize(
    ("old", "new", "text", "expected"),
    [
        (
            "mistake",
            "slip",
            "I made two mistakes and an error. He was mistaken.",
            "I made two slips and a slip. He was mistaken.",
        ),
        ("mistake", "slips", "Mistakes were made. I made a mistake.", "Slips were made. I made a slip."),
        ("mistake", "slip", "He was mistaken.", "He was mistaken."),
        (
            "mistake",
            "slip",
            "Two mistakes came to light. I mistook her for you.",
            "Two slips came to light. I mistook her for you.",
        ),
        ("mistake", "error", "We made a mistake near Mistake Island.", "We made an error near Mistake Island."),
        ("buy", "get", "She bought a hat. He is buying a coat.", "She got a hat. He is getting a coat."),
        ("big", "enormous", "A big dog saw a bigger one.", "An enormous dog saw a more enormous one."),
        ("child", "infant", "The children's toys lay there.", "The infants' toys lay there."),
        ("course", "class", "Of course I took two courses.", "Of course I took two classes."),
        ("tool", "orblet", "We need a tool, or two tools.", "We need an orblet, or two orblets."),
        ("program", "API", "We wrote a program.", "We wrote an API."),
        ("because", "since", "I left because it rained.", "I left since it rained."),
        ("hint", "information", "She gave me a hint.", "She gave me information."),
    ],
)
def test_each_match_is_worded_for_its_sentence_or_left(assistant, old, new, text, expected):
    analysis = assistant.analyse(text)
    edits = analysis.replace([(match.start, match.end) for match in analysis.find(old)], new)
    assert apply_edits(text, edits) == expected
