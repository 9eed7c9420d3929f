import pytest

from lexassist.formats import new_document


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\\title{No}\n%\\begin{document}\nno\n\\begin{document}\nYes.\n\\end{document}\nNo.", ["Yes."]),
        (r"the value $x$ is \emph{big}\label{a:b} and {\bf bold}", ["the value ￼ is big and bold"]),
        (r"It holds~\citep[p.~3]{hale}. \citet{moss} agree, as in \cite{a}.", ["It holds. ￼ agree, as in ￼."]),
        (r"See Figure~\ref{f}, \url{http://x.org/a%20b} and \verb|$x|.", ["See Figure ￼, ￼ and ￼."]),
        (r"\href{http://x.org/%7E}{the site} says so", ["the site says so"]),
        ("one % a remark\n  two, half-%\n  way, 5\\% more", ["one two, half-way, 5% more"]),
        ("one % a remark\n\ntwo", ["one", "two"]),
        (r"\section*[Short]{The sea}Calm\footnote{A note.} today.", ["The sea", "Calm", "A note.", "today."]),
        (r"Calm\footnote{\url{http://x.org}} today.", ["Calm today."]),
        ("so \\begin{align*} a \\text{ if } b\n\\end{align*} holds, \\[ c \\] $$d$$", ["so ￼ holds, ￼ ￼"]),
        (r"so $a \text{ if $b$ holds}$ and \$5", ["so ￼ and $5"]),
        ("A\n\\begin{verbatim}\nno {\n\nnot $ this\n\\end{verbatim}\nB", ["A", "B"]),
        ("\\begin{thebibliography}{9}\n\\bibitem{a} A title\n\n\\bibitem{b} More\n\\end{thebibliography}", []),
        ("\\iffalse\nno\n\nno\n\\fi yes", ["yes"]),
        ("\\newcommand{\\x}[1]{some long\n\nbody of words}\\def\\y#1{more words}Yes", ["Yes"]),
        ("\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}so \\be mass \\ee holds", ["so ￼ holds"]),
        ("\\begin{itemize}[nosep]\\item[a)] First \\item Second\\end{itemize}", ["First", "Second"]),
        (
            "\\begin{tabular} {ll} Port & \\multicolumn{2}{c}{Deep water} \\\\ Quay & 4\\end{tabular}",
            ["Port", "Deep water", "Quay"],
        ),
        (r"\begin{figure}[ht]\includegraphics[width=3cm]{sea}\caption{The sea}\end{figure}", ["The sea"]),
        (
            r"\tool\ uses \gls{api} \revised{and these new words} \textcolor{red}{too}",
            ["￼ uses ￼ and these new words too"],
        ),
        (r"a na\"ive caf\'{e} in K{\"o}ln", ["a ￼ ￼ in ￼"]),
        (r"``Wait\ldots'' {\tt ls -l} co\-op", ['"Wait…" ￼ coop']),
        ("open $ maths\n\nNext.", ["open ￼", "Next."]),
    ],
)
def test_only_prose_is_read(kit, source, expected):
    assert kit.readings(new_document(source, ".tex")) == expected


def test_an_escaped_replacement_reads_as_typed(kit):
    document = new_document("a word here", ".tex")
    document.edit([document.replace(kit.edit(document, "word", r"R&D 5% $a_b #{x} ~^\ <y>"))])
    assert document.text.startswith(r"a R\&D 5\% \$a\_b \#\{x\} \textasciitilde{}")
    assert kit.readings(document) == [r"a R&D 5% $a_b #{x} ~^\ <y> here"]


def test_deep_nesting_needs_no_recursion(kit):
    assert kit.readings(new_document("\\emph{" * 5000 + "deep" + "}" * 5000, ".tex")) == ["deep"]
