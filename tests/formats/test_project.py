"""A folder, or a LaTeX file with all that it includes, as one work."""

import json
import tracemalloc
from pathlib import Path

import pytest

from lexassist import CheckOptions, open_project
from lexassist.cli import run
from lexassist.errors import InputError

MAIN = "\\documentclass{book}\n@\\begin{document}\n#\n\\end{document}\n"


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def work(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())

    return work


def main(body, preamble=""):
    return MAIN.replace("@", preamble).replace("#", body)


def names(project):
    return [path.as_posix() for path in project.documents]


def test_includes_are_followed_in_reading_order(work):
    body = r"""\include{ch/one}\input two \subfile{ch/three.tex}\import{part/}{four}\input{\dir/six}\input{two}
    \resizebox{1cm}{!}{\input{"my table.txt"}}\input{plot.tikz}
    \InputIfFileExists{local}{}{}\ifthenelse{a}{\input{v1.2}}{}
    % \input{no}
    \iffalse\input{no}\fi \verb|\input{no}| \begin{verbatim}\input{no}\end{verbatim}\newcommand{\x}[1]{\input{no}}"""
    expected = ["main.tex", "macros.tex", "ch/one.tex", "ch/inner.tex", "two.tex", "ch/three.tex", "part/four.tex"]
    expected += ["part/five.tex", "ch/six.tex", "my table.txt", "v1.2.tex"]
    work(dict.fromkeys([*expected, "no.tex", "plot.tikz"], "Words."))
    work({"main.tex": main(body, "\\input{macros}"), "macros.tex": "\\def\\dir{ch}"})
    work({"ch/one.tex": "\\input{./ch/inner}", "part/four.tex": "\\input{five}"})
    project = open_project("main.tex")
    assert (names(project), project.problems, project.notes) == (expected, [], [])


def test_missing_circular_and_unreadable_includes_are_named(work, capsys):
    work({"main.tex": main("\\input{gone}\n\\input{a}\\input{bad}", "\\input{glyphtounicode}"), "bad.tex": b"\0\0"})
    work({"a.tex": "\\input{b}", "b.tex": "We recieve it.\n\\input{a}"})
    assert run(["check", "main.tex", "--model", "light"]) == 2
    out, err = capsys.readouterr()
    assert out.startswith("b.tex:1:4: spelling: recieve")
    for line in ("main.tex:3: the included file “gone” is missing", "b.tex:2: including a.tex is circular", "bad.tex"):
        assert line in err
    assert "glyphtounicode" in open_project("main.tex").notes[0]


def test_markdown_includes_are_followed(work, capsys):
    text = """{{< include _one.qmd >}}\n{{< include "/parts/two b.md" >}}\n{{< include gone.qmd >}}

```{include} three.md\n```\n```{r, child=c("four.Rmd", 'five.Rmd')}\n```\n```{r}\n#| child: six.Rmd\n```
```md\n{{< include no.md >}}\n```\n<!--\n{{< include no.md >}}\n-->\n\n{{< include no.py >}}"""
    expected = ["paper.qmd", "_one.qmd", "parts/two b.md", "three.md", "four.Rmd", "five.Rmd", "six.Rmd"]
    work(dict.fromkeys([*expected, "no.md", "no.py"], "Words."))
    work({"paper.qmd": text, "_one.qmd": "We recieve it.\n\n{{< include paper.qmd >}}"})
    assert names(open_project("paper.qmd")) == expected
    assert run(["check", "paper.qmd", "three.md", "--model", "light"]) == 2
    out, err = capsys.readouterr()
    assert out.startswith("_one.qmd:1:4: spelling: recieve")
    assert "paper.qmd:3: the included file “gone.qmd” is missing" in err
    assert "_one.qmd:3: including paper.qmd is circular" in err


def test_improve_names_the_included_files_that_it_leaves(work, capsys):
    work({"main.tex": main("\\input{a}"), "a.tex": "We recieve it."})
    assert run(["improve", "main.tex", "--model", "light"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == [] and "a.tex is included" in err


def test_a_long_chain_of_includes_needs_no_recursion(work):
    work({f"{number}.tex": f"\\input{{{number + 1}}}" for number in range(1100)})
    assert len(open_project("0.tex").documents) == 1100


def test_a_chapter_knows_the_main_files_macros(kit, work):
    macros = "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}"
    work({"main.tex": main("\\input{a}", macros), "a.tex": "So \\be mass \\ee holds"})
    assert kit.readings(open_project("main.tex").documents[Path("a.tex")]) == ["So ￼ holds"]


def test_a_folder_leaves_out_hidden_built_and_backup_files(kit, work):
    kept = ["w/thesis.tex", "w/z.tex", "w/ch2.md", "w/ch10.md", "w/d.docx", "w/r.Rmd", "w/notes/a.txt"]
    others = ".a.md .git/a.md build/a.tex _book/a.md node_modules/a/b.md ch2.md~ ch2.md.bak ch2.bak.md ~$d.docx r.tex"
    others += " r.html r_files/a.md backup/a.md a.bib a.py thesis.pdf thesis.log old.rst requirements.txt"
    work(dict.fromkeys([*kept, *(f"w/{name}" for name in others.split())], "Words."))
    work({"w/thesis.tex": main("\\input{z}"), "w/d.docx": kit.samples[".docx"]})
    project = open_project("w")
    assert (names(project), project.problems) == (kept, [])
    assert [note.partition(" is left out")[0] for note in project.notes] == [str(Path("w/old.rst"))]
    assert "w/old.rst" in names(open_project("w", format="text"))


def test_an_empty_or_huge_folder_is_refused(work, monkeypatch):
    work({"code/a.py": "", "many/a.md": "", "many/b.md": ""})
    monkeypatch.setattr("lexassist.formats.project.opening.MAX_PROJECT_FILES", 1)
    for folder, cause in (("code", "holds no document"), ("many", "over the limit")):
        with pytest.raises(InputError, match=cause):
            open_project(folder)


def test_a_work_is_judged_as_the_same_text_in_one_file(work, assistant):
    parts = ["The colour of the sea changed. The colour was grey.", "We saw the colour again.", "It had a dull color."]
    work({f"w/{number}.md": part for number, part in enumerate(parts)})
    project = open_project("w")
    by_file = assistant.check_project(project, CheckOptions(), 1)
    [finding] = by_file[Path("w/2.md")]
    assert (finding.word, finding.kind) == ("color", "inconsistent") and not assistant.check(parts[2])
    assert [f.reason for found in by_file.values() for f in found] == [
        f.reason for f in assistant.check("\n\n".join(parts))
    ]
    document = project.documents[Path("w/2.md")]
    document.edit([document.replace(finding.suggestions[0].edit)])
    assert document.text == "It had a dull colour."


@pytest.mark.parametrize("arguments", [["main.tex"], ["."], ["a.tex", "b.tex", "main.tex"]])
def test_json_has_a_line_a_file_with_its_own_offsets(work, capsys, arguments):
    files = {"main.tex": main("\\input{a}\\input{b}"), "a.tex": "😀 One mistake.", "b.tex": "A~intresting mistake."}
    work(files)
    assert run(["check", *arguments, "--json", "--model", "light", "--strict"]) == 1
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["path"] for line in lines] == list(files)
    [finding] = [finding for finding in lines[2]["findings"] if finding["kind"] == "spelling"]
    assert finding["suggestions"][0]["edit"] == {"start": 0, "end": 12, "text": "An~interesting", "was": "A~intresting"}
    assert run(["find", "mistake", *arguments, "--json", "--model", "light"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [[match["start"] for match in line["matches"]] for line in lines] == [[], [6], [13]]


def test_a_hundred_files_take_about_the_memory_of_one(work, assistant):
    chapters = [
        "\n\n".join(f"Day {chapter}.{day} began. " + "The boat left the calm harbour. " * 16 for day in range(10))
        for chapter in range(100)
    ]
    work({f"many/{number}.md": text for number, text in enumerate(chapters)} | {"one.md": "\n\n".join(chapters)})

    def peak(path):
        tracemalloc.start()
        try:
            project = open_project(path)
            assistant.analyse(project.joined().prose)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    one, many = peak("one.md"), peak("many")
    assert many < 1.2 * one
