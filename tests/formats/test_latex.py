import pytest

from lexassist.formats import new_document


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\\date{No}\n%\\begin{document}\nno\n\\begin{document}\nYes.\n\\end{document}\nNo.", ["Yes."]),
        (
            "\\title[Sea]{The sea}\\author{A Hale\\thanks{We thank.}}\n\n\\abstract{One.\n\nTwo.}\\begin{document}",
            ["The sea", "We thank.", "One.", "Two."],
        ),
        ("\\usepackage{a}\n\\begin{abstract}\nWe go.\n\\end{abstract}\n\\begin{document}Yes", ["We go.", "Yes"]),
        ("%\\title{No}\n\\newcommand{\\x}{\\title{No}}\\def\\mytitle{No}\\begin{document}Yes", ["Yes"]),
        ("\\begin{document}\\newcommand{\\x}{\\end{document}}\n\nYes\\end{document}", ["Yes"]),
        (
            r"\begin{quote}{\it We recieve it.}\end{quote}\begin{abstract}{Short}\end{abstract}",
            ["We recieve it.", "Short"],
        ),
        (r"\begin{mine}{\it Some words}\end{mine}\begin{otherlanguage}{british}Yes", ["Some words", "Yes"]),
        (
            r"\begin{frame}<2>[fragile, plain]{Title}{More}Body\begin{block}{Aim}Go",
            ["Title", "More", "Body", "Aim", "Go"],
        ),
        (r"\item<2-> We \alert<3>{do} \only<+->{go} on\note{Say so}", ["We do go on", "Say so"]),
        (
            r"\begin{theorem}[The main result]It holds\item[Term] means\item[(iii)] so",
            ["The main result", "It holds", "Term", "means", "so"],
        ),
        (r"\begin{minipage} [t] {5cm}Yes\begin{tcolorbox}[colback=red, title=A box]In", ["Yes", "A box", "In"]),
        (r"\begin{lstlisting}[language=C,caption={The loop}]int a;\end{lstlisting}", ["The loop"]),
        (r"\subfloat[Left side]{\includegraphics{a}}\caption[Short form]{Long}", ["Left side", "Short form", "Long"]),
        (r"\noindent [This is text] \twocolumn[\title{Wide} and more]", ["[This is text]", "Wide", "and more"]),
        (r"Use \lstinline{a % b} or \mintinline{c}{x{%}} or \path|a%| now", ["Use ￼ or ￼ or ￼ now"]),
        (r"\caption{Use \lstinline[style=c]!}%! now}Next", ["Use ￼ now", "Next"]),
        (
            "See \\ref {intro}, \\figref\n{the big one of all}, \\mine {a:b} now\\label {x} \\cite[p] {k}.",
            ["See ￼, ￼, ￼ now."],
        ),
        (r"\begin{mine}{Title}\begin{mine}{\it Go}\begin{small}{tiny}", ["Title", "Go", "tiny"]),
        (r"At \url {http://a.b/%20} or \href {http://a.b/%20} {the site} now", ["At ￼ or the site now"]),
        (r"Port & \cellcolor{red} Quay \\ [2mm] \cmidrule(lr){2-3} \ifdraft Sea\fi", ["Port", "Quay", "Sea"]),
        (r"See \ref{a}{\em these words}", ["See ￼these words"]),
        (
            r"\section{\texorpdfstring{Sea}{sea} air} \replaced{new}{old} \DIFdel{gone}\DIFadd{come}",
            ["Sea air", "new come"],
        ),
        (r"\newcommand{\rev}[1]{\textcolor{red}{#1}} A \rev{new} word", ["A new word"]),
        ("\\lstnewenvironment{py}{}{}\\begin{py}\nimport it\n\\end{py}Yes", ["Yes"]),
        ("\\usetikzlibrary{calc, arrows, shapes, fit}\\input some/file\n\\hypersetup{a,\n\nno words}Yes", ["Yes"]),
        (r"\begin{align}a\intertext{and so}b\end{align}\begin{subequations}We have", ["and so", "We have"]),
        ("\\iffalse no \\ifx\\a\\b no\\else no\\fi no \\else yes\\fi", ["yes"]),
        ("One\n<<fit, echo=FALSE>>=\nx <- a %in% b\n\nplot it\n@\nTwo \\Sexpr{n}", ["One", "Two ￼"]),
        *[
            (f"{opening} no\n\nYes.\n\nMore.", ["Yes.", "More."])
            for opening in (r"\begin{align}", r"\begin{verbatim}", r"\iffalse", r"\def\x{")
        ],
        ("\\begin{align} a\n\nYes.\n\n\\begin{align} b\\end{align}", ["Yes."]),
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
        (r"We \mine{go on} and \myemph{on} to \mine{abc} \file{my a.txt}", ["We go on and on to ￼ ￼"]),
        (r"\iftoggle{long}{We go on}{We stop} \entry{2020}{Head cook}{x}", ["We go on", "We stop", "Head cook"]),
        (r"\def\ann#1{{\color{blue}[Ann: #1]}}\NewDocumentCommand{\x}{m}{\emph{#1}}A \ann{big} \x{day}", ["A big day"]),
        (r"\newcommand{\cmd}[1]{\texttt{#1}}Run \cmd{git commit} on \acs{some key}", ["Run ￼ on ￼"]),
        (r"\newglossaryentry{a}{name=a,description={A calm sea}}", ["A calm sea"]),
        (r"\newcommand{\head}[1]{\section*{#1}}\head{Sea} We go \mysection{Air} On", ["Sea", "We go", "Air", "On"]),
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
