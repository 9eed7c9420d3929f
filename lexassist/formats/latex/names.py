"""What LaTeX's commands and environments mean for prose."""

from enum import Enum, auto

from lexassist.formats.content import StyleKind


class Role(Enum):
    INLINE = auto()  # its last argument goes on with the sentence
    BLOCK = auto()  # its last argument is prose apart: a heading, a caption, a note
    SEVERAL = auto()  # each of its arguments that holds words is prose apart
    SILENT = auto()  # prints nothing that belongs to the sentence
    BREAK = auto()  # likewise, and no sentence runs over it
    SPACE = auto()
    NOUN = auto()
    CITATION = auto()
    DEFINITION = auto()


def _each(names: str, role: Role, arguments: int | None) -> dict[str, tuple[Role, int | None]]:
    return dict.fromkeys(names.split(), (role, arguments))


HEADINGS = "part chapter section subsection subsubsection paragraph subparagraph title subtitle addchap addsec"
HEADINGS += " frametitle framesubtitle bmhead"

# A command's role, and how many arguments in braces are not prose: None for all that follow it.
COMMANDS = {
    **_each("emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline", Role.INLINE, 0),
    **_each("mbox hbox fbox makebox text enquote textquote say hl ul alert added replaced lettrine", Role.INLINE, 0),
    **_each("only onslide uncover visible invisible structure texorpdfstring DIFadd", Role.INLINE, 0),
    **_each("hyperref MakeUppercase MakeLowercase centerline", Role.INLINE, 0),
    **_each("textcolor colorbox href hyperlink hypertarget foreignlanguage raisebox", Role.INLINE, 1),
    **_each(f"{HEADINGS} caption subcaption footnote footnotetext endnote sidenote marginpar thanks", Role.BLOCK, 0),
    **_each("abstract tablecaption tablecomments figcaption blockquote epigraph", Role.BLOCK, 0),
    **_each("subfloat subfigure subcaptionbox note tablefoot tablenote Description dedication", Role.BLOCK, 0),
    **_each("parbox captionof scalebox rotatebox", Role.BLOCK, 1),
    **_each("multicolumn multirow resizebox", Role.BLOCK, 2),
    **_each("bf it em sc sf rm sl bfseries itshape scshape sffamily rmfamily slshape upshape mdseries", Role.SILENT, 0),
    **_each("normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge", Role.SILENT, 0),
    **_each("centering raggedright raggedleft noindent indent protect relax xspace selectfont sloppy", Role.SILENT, 0),
    **_each("footnotemark nolinebreak nopagebreak pagebreak allowbreak unskip ignorespaces pause", Role.SILENT, 0),
    **_each("else newblock makeatletter makeatother DIFaddbegin DIFaddend DIFdelbegin DIFdelend", Role.SILENT, 0),
    **_each("DIFdel tnote rowcolor cellcolor", Role.SILENT, 1),
    **_each("label index color vspace nocite todo deleted sout textsuperscript phantom glsadd", Role.SILENT, 1),
    **_each("item par newpage clearpage cleardoublepage maketitle tableofcontents appendix and", Role.BREAK, 0),
    **_each("twocolumn onecolumn addlinespace", Role.BREAK, 0),
    **_each("hline toprule midrule bottomrule smallskip medskip bigskip vfill tabularnewline", Role.BREAK, 0),
    **_each("acknowledgments acknowledgements frontmatter mainmatter backmatter printbibliography", Role.BREAK, 0),
    **_each("author date affil affiliation address institute email keywords altaffiltext bibitem", Role.BREAK, None),
    **_each("includegraphics bibliography bibliographystyle addbibresource comment", Role.BREAK, None),
    **_each("usepackage RequirePackage documentclass hypersetup lstset tikzset pgfplotsset", Role.BREAK, None),
    **_each("setlength addtolength setcounter addcontentsline pagestyle thispagestyle markboth", Role.BREAK, None),
    **_each("cline cmidrule lstinputlisting inputminted newacronym newglossaryentry ccsdesc", Role.BREAK, None),
    **_each("includeonly includepdf graphicspath column geometry", Role.BREAK, None),
    **_each("quad qquad hfill newline linebreak space enspace thinspace", Role.SPACE, 0),
    **_each("hspace", Role.SPACE, 1),
    **_each("texttt code ensuremath ref eqref pageref autoref cref Cref vref nameref Sexpr", Role.NOUN, 1),
    **_each("si SI qty num ce gls Gls glspl Glspl ac acp acrshort acrlong acrfull", Role.NOUN, None),
    **_each("citet Citet citeauthor citeyear citealt citetalias textcite Textcite citeA newcite", Role.NOUN, None),
    **_each("newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator", Role.DEFINITION, None),
    **_each("newenvironment renewenvironment newtheorem NewDocumentCommand def gdef edef let", Role.DEFINITION, None),
}

# Commands whose prose is followed by another argument that is not printed.
WITH_AFTERWORD = frozenset({"texorpdfstring", "replaced"})
# The commands that print prose though they stand in the preamble.
FRONT_MATTER = (
    r"(?i:\w*(?<!make)title|\w*abstract\w*|\w*summary|\w*statement|dedicat\w+|acknowledge?ments?|thanks|epigraph"
    r"|\w*highlights|titlenote|authornote|subject)"
)
# Commands that are not listed above and only configure a package.
SETTINGS = r"use\w*(?:library|theme)|Declare\w+|\w*define\w+|\w+setup|setbeamer\w+|set(?:list|keys|\w*font)"

# Commands that are not listed above, and whose names say that even one word in them is prose.
STYLING = r"(?i:\w*(?:emph|bold|italic|highlight|quote)\w*|rev|revis\w+|changed?|new|edit)"
HEADING = r"(?i:\w*(?:section|heading|caption))"
# Those whose arguments are keys, even if they read as words.
WITH_KEYS = r"\w*refs?|(?i:gls\w+|ac[slf]p?|acr\w+)"

CHARACTERS = {
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "…"),
    "textemdash": "—",
    "textendash": "–",
    "textquotesingle": "'",
    "textquoteright": "’",
    "textquoteleft": "‘",
    "textquotedblleft": "“",
    "textquotedblright": "”",
    "textbackslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "slash": "/",
}

STYLES = {
    **dict.fromkeys(HEADINGS.split(), StyleKind.HEADING),
    **dict.fromkeys(("emph", "textit", "textsl"), StyleKind.ITALIC),
    "textbf": StyleKind.BOLD,
}

# Environments that hold no prose. Maths is part of its sentence; the others end it.
MATHS = r"equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|IEEEeqnarray|dmath|empheq"
OPAQUE = (
    r"\w*[Vv]erbatim|lstlisting|minted|alltt|\w*code|comment|filecontents|thebibliography|references|biblist|CCSXML"
    r"|\w*picture|tikzcd|circuitikz|algorithmic|algorithm2e|IEEEkeywords|keywords?|Shaded|Highlighting|S(?:in|out)put"
    r"|forest|axis|pgfonlayer|ganttchart|quantikz|asy|pycode|luacode|sage(?:block|silent)|tcblisting|\w*console"
)
# Environments whose arguments are settings, even after a space; those whose arguments are titles; those with none.
WITH_SETTINGS = r"tabular[xy]?|tabu|longtable|deluxetable|tblr|array|minipage|wrap\w+|sub(?:figure|table)|multicols"
TITLED = r"frame|(?:alert|example)?block"
WITHOUT_ARGUMENTS = (
    r"quote|quotation|verse|abstract|center|flush(?:left|right)|itemize|enumerate|description|figure|table|titlepage"
    r"|theorem|lemma|proof|corollary|proposition|definition|remark|example|acknowledge?ments?|acks|document"
    r"|displayquote|tiny|scriptsize|footnotesize|small|[Ll]arge"
)
