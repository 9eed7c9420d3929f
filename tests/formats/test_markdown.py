import pytest

from lexassist.formats import new_document
from lexassist.text.edits import Edit


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\ntitle: Tides\n\ntags: sea\n---\n# A *calm* sea {#calm}\n", ["Tides", "A calm sea"]),
        (
            "---\ntitle: 'It''s *so*' # no\nabstract: |\n  One\n  two.\n\n  Three.\nauthor: No\n---\n",
            ["It's so", "One two.", "Three."],
        ),
        ('+++\ntitle = "Tides"\nslug = "no"\n+++\nYes', ["Tides", "Yes"]),
        ("---\nAfter a rule\n\nand more\n\n---\n", ["After a rule", "and more"]),
        (
            r"As \citet{smith} and \ref{tab:big} show \citep[p.~3]{a}, \emph{all} go.\newpage",
            ["As ￼ and ￼ show, all go."],
        ),
        (r"See \@ref(fig:my-plot), @fig-a.b and @doe [p. 3].", ["See ￼, ￼ and ￼."]),
        ('![](a.png){width=50% fig-align="center"}\n\n# Sea {-}\n\nA [big]{.smallcaps} `x`{=html}', ["Sea", "A big ￼"]),
        (
            "(my-label)=\n# Sea\n\n% a comment\n\nIt holds {cite:p}`a,b`, as {cite:t}`c` says.\n\n+++",
            ["Sea", "It holds, as ￼ says."],
        ),
        ("$$ is the process.\n\nThe rest is read.", ["$$ is the process.", "The rest is read."]),
        ("$$\n\nShort.\n\n$$\na\n$$\n\nEnd", ["Short.", "End"]),
        ("{% raw %}\n\nOne\n\n\\begin{align}\n\nTwo", ["One", "Two"]),
        ("So\n\\begin{align}\nab &= cd\n\\end{align}\nholds", ["So ￼ holds"]),
        ("\\begin{figure}[htbp]\n\n\\caption{The sea}\\label{no}\n\\end{figure}", ["The sea"]),
        ("![The *calm* sea](a.png){#fig-a}\n![icon](b.png)", ["The calm sea"]),
        (
            '```{r}\n#| label: no\n#| fig-cap: "The calm\n#|   sea"\n#| fig-subcap:\n#|  - "Left"\ntitle="no"\n```',
            ["The calm sea", "Left"],
        ),
        ("```{python}\n#| tbl-cap: Plain words\nx\n```", ["Plain words"]),
        ("```{r a, fig.cap='As in \\\\@ref(b)', echo=FALSE}\nx\n```", ["As in ￼"]),
        (
            "| a | b |\n|-|-|\n\n: The table {#tbl-a}\n\nTerm\n:   One.\n\n    Two.",
            ["a", "b", "The table", "Term", "One.", "Two."],
        ),
        (
            "```{note}\n:class: no\nOne.\n\nTwo.\n```\n\nAfter\n\n```{code-cell} python\nno\n```",
            ["One.", "Two.", "After"],
        ),
        (
            "````{admonition} A title\n```\nno\n```\n````\n```{figure} a.png\n---\nname: no\n---\nThe sea\n```",
            ["A title", "The sea"],
        ),
        ("````md\n```{note}\nno\n```\n````", []),
        (
            ':::{code-block} c\nno\n\nno\n:::\n::: {.callout-tip title="A tip"}\nOne\n:::\n:::tip[Mind]\nTwo\n:::',
            ["A tip", "One", "Mind", "Two"],
        ),
        (
            '!!! note "A title"\n    One.\n\n    ??? tip\n\n        Two.\n\n            no\n\n=== "Tab"\n\n    Three.',
            ["A title", "One.", "Two.", "Tab", "Three."],
        ),
        (
            '[TOC]\n\n--8<-- "a.md"\n\n*[CSS]: no\n\n/// note | Mind\nPress ++ctrl+c++ ==now==\n///',
            ["Mind", "Press ￼ now"],
        ),
        (
            '<table><tr><td style="a: b">A <b>big</b>\n<code>x</code> &amp; y</td><td>Two</td></tr>\n<style>no</style>',
            ["A big ￼ & y", "Two"],
        ),
        ("Calm^[A note [@a].] sea, H~2~O and x^2^.", ["Calm", "A note.", "sea, H￼O and x."]),
        ("a. One\n\n    More\n\n(@) Two\n(@good) Three", ["One", "More", "Two", "Three"]),
        ("+-----+-----+\n| One | Two |\n+=====+=====+", ["One", "Two"]),
        ("$$\nx\n$$ (my-eq)\n\n![Sea](a.png)\n\nSee ![the icon][ref] now", ["Sea", "See now"]),
        ("A {++new++} {--old--}{>>why<<}word %% no %%", ["A new word"]),
        (
            "The [*big* guide], [this one][] and [sic].\n\n[*Big* guide]: u\n[this one]: v",
            ["The big guide, this one and [sic]."],
        ),
        ("---\n\nAfter a rule.\n\n---\n", ["After a rule."]),
        ("😀 é **Bold** and [a link](http://x.org 'title') ![alt](a.png).", ["😀 é Bold and a link ."]),
        ("Run `ls -l` for $x$ or \\\\( y_i \\\\) at <http://x.org> or www.x.org.", ["Run ￼ for ￼ or ￼ at ￼ or ￼."]),
        ("% The *calm*\n  sea\n% Ann Hale\n% 2020\n\nOne\n\n% a comment\n\nTwo", ["The calm sea", "One", "Two"]),
        ("One\n\n---\ntitle: Sea\noutput: html\n---\n\n---\nMary: hello\n---\n", ["One", "Sea", "Mary: hello"]),
        ("```{my-box} A title\n:class: no\n\nWe go there now.\n```\n\nEnd", ["A title", "We go there now.", "End"]),
        (":::{mine} A title\nGo\n:::\n```{mine} a-label\n**Note:** we go\n```", ["A title", "Go", "Note: we go"]),
        ("```{python}\nimport numpy as np\n```\n```{r}\nA <- b in c\n```\n```{sql}\nSELECT a from b\n```", []),
        ("```{code-block} c\n:linenos:\n:caption: The loop\nint a;\n```", ["The loop"]),
        ('{{< figure src="a.png" caption="The sea" >}}\n\n{% include a.html title="Tides" %}', ["The sea", "Tides"]),
        ("From US$5, or so, to US$6, or $7-$8, and $2$ more", ["From US$5, or so, to US$6, or $7-$8, and ￼ more"]),
        ("It costs $5 or $6.", ["It costs $5 or $6."]),
        (
            "A claim[^note] in [a book][ref].\n\n[^note]: The note.\n\n[ref]: http://x.org",
            ["A claim in a book.", "The note."],
        ),
        ("It holds [@hale2001, p. 3], as @moss says.", ["It holds, as ￼ says."]),
        ("Before\n\n```\ncode\n\nmore code\n```\n\nAfter\n\n    indented code", ["Before", "After"]),
        ("- item\n\n  ```\n  code\n\n  more\n  ```\n\nAfter", ["item", "After"]),
        ("<!-- a remark\n\ngoes on -->\n\nAfter", ["After"]),
        ("<div>\nOne.\n\nTwo.\n\n</div>", ["One.", "Two."]),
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


@pytest.mark.parametrize(
    ("link", "label", "expected"),
    [
        ("[install guide]", "manual", "[install manual]"),
        ("[install guide][]", "manual", "[install manual][]"),
        ("[install guide]", "notes", "[install manual][install notes]"),
    ],
)
def test_a_link_follows_its_definition_when_both_are_renamed(link, label, expected):
    document = new_document(f"See {link}.\n\n[install guide]: u", ".md")
    starts = document.text.index("guide"), document.text.rindex("guide")
    edits = [Edit(start, start + 5, word) for start, word in zip(starts, ("manual", label), strict=True)]
    document.edit([*map(document.as_source, edits)])
    assert document.text == f"See {expected}.\n\n[install {label}]: u"
