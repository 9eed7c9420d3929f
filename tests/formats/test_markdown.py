import pytest

from lexassist.formats import new_document


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: Tides\n\ntags: sea\n---\n# A *calm* sea {#calm}\n", ["A calm sea"]),
        ("---\n\nAfter a rule.\n\n---\n", ["After a rule."]),
        ("😀 é **Bold** and [a link](http://x.org 'title') ![alt](a.png).", ["😀 é Bold and a link ."]),
        ("Run `ls -l` for $x$ or \\\\( y_i \\\\) at <http://x.org> or www.x.org.", ["Run ￼ for ￼ or ￼ at ￼ or ￼."]),
        ("It costs $5 or $6.", ["It costs $5 or $6."]),
        (
            "A claim[^note] in [a book][ref].\n\n[^note]: The note.\n\n[ref]: http://x.org",
            ["A claim in a book.", "The note."],
        ),
        ("It holds [@hale2001, p. 3], as @moss says.", ["It holds, as ￼ says."]),
        ("Before\n\n```\ncode\n\nmore code\n```\n\nAfter\n\n    indented code", ["Before", "After"]),
        ("- item\n\n  ```\n  code\n\n  more\n  ```\n\nAfter", ["item", "After"]),
        ("<!-- a remark\n\ngoes on -->\n\nAfter", ["After"]),
        ("<div>\nNot read.\n\nRead.\n\n</div>", ["Read."]),
        ("$$\na = b\n\nc = d\n$$\n\nAfter", ["After"]),
        ("{% highlight c %}\nint a;\n\nint b;\n{% endhighlight %}\n\nAfter {{ site.name }}", ["After ￼"]),
        ("> quoted and\n> wrapped  \n> twice", ["quoted and wrapped twice"]),
        ("- [x] done\n  - inner item\n1. first", ["done", "inner item", "first"]),
        ("| Port | Depth |\n|---|--:|\n| Old quay | 4 |", ["Port", "Depth", "Old quay"]),
        ("R&amp;D isn&rsquo;t 2\\*3 or \\[this\\]", ["R&D isn't 2*3 or [this]"]),
        ("Press <kbd>Ctrl</kbd> and<br>go <b>on</b>", ["Press ￼ and go on"]),
    ],
)
def test_only_prose_is_read(kit, source, expected):
    assert kit.readings(new_document(source, ".md")) == expected


def test_styles(kit):
    document = new_document("# Title\n\nA **b** *c* `d`\n", ".md")
    assert [kit.styled(document, kind) for kind in ("heading", "bold", "italic")] == [["# Title"], ["**b**"], ["*c*"]]
    assert "`d`" in kit.styled(document, "protected")


@pytest.mark.parametrize(
    "words", ["a*b*c", "_x_", "[a](b)", "`x`", "<b>", "&amp;", "$a$", "a\\", "# x", "1. x", "- x", "a|b"]
)
def test_an_escaped_replacement_reads_as_typed(kit, words):
    document = new_document("word and more", ".md")
    document.edit([document.replace(kit.edit(document, "word", words))])
    assert kit.readings(document) == [f"{words} and more"]
