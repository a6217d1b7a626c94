"""What the commands of LaTeX and its common packages do to the prose around them."""

from enum import Enum, auto
from typing import NamedTuple

from anthe.formats.names import names


class Trace(Enum):
    """What a command itself leaves in the sentence."""

    NOTHING = auto()
    SPACE = auto()
    BREAK = auto()  # the block ends
    NOUN = auto()
    WIDGET = auto()


class Command(NamedTuple):
    """`arguments` has a letter for each mandatory argument.

    -  not prose           t  styled text      i  text in italics    p  plain text
    q  text in quotes      v  code             h  a heading          c  a caption
    n  a note, which is prose apart from the sentence
    A final "?" takes optional arguments that follow; those before an argument are always taken.
    """

    arguments: str = ""
    trace: Trace = Trace.NOTHING
    spoken: str | None = None


_SILENT = {
    "": """noindent indent centering raggedright raggedleft protect relax xspace unskip ignorespaces
        leavevmode nobreak allowbreak sloppy fussy tiny scriptsize footnotesize small normalsize
        large Large LARGE huge Huge bf bfseries mdseries rm rmfamily sf sffamily sc scshape upshape
        em it itshape sl slshape
        normalfont selectfont boldmath unboldmath phantomsection qed qedhere pause strut
        makeatother begingroup endgroup bgroup egroup expandafter global long frenchspacing
        - / @ !""",
    "?": "footnotemark nolinebreak nopagebreak pagebreak",
    "-": """label index glossary nocite vspace color cellcolor rowcolor pagestyle thispagestyle
        pagenumbering phantom hphantom vphantom glsadd glsreset acused acreset stepcounter
        refstepcounter selectlanguage hyphenation deleted todo fixme marginnote comment
        markright enlargethispage captionsetup linespread message typeout newlength newcounter
        newif theoremstyle graphicspath hypersetup lstset tikzset bibliographystyle""",
    "--": """setlength addtolength setcounter addtocounter markboth fontsize nomenclature
        DeclareMathOperator numberwithin""",
    "---": "addcontentsline definecolor",
    "t": """textbf textrm textsf textup textmd textnormal textsc underline uline hl mbox hbox fbox
        makebox framebox text alert structure added textsuperscript textsubscript""",
    "i": "emph textit textsl",
    "-t": "textcolor colorbox href hyperlink hypertarget",
    "--t": "fcolorbox",
    "t-": "replaced",
    "p-": "texorpdfstring",
    "pp": "IEEEPARstart lettrine",
    "-p": "scalebox rotatebox raisebox only uncover visible",
    "--p": "multicolumn multirow resizebox",
    "q": "enquote textquote say",
    "v": "texttt code pkg proglang env option command samp file filename keys",
    "c": "caption subcaption subfloat subfigure tablecaption makecell thead shortstack",
    "-c": "captionof",
    "n": "footnote footnotetext endnote thanks marginpar sidenote tablefootnote",
}
_BREAKS = {
    "": """par newpage clearpage cleardoublepage maketitle tableofcontents listoffigures appendix
        listoftables bigskip medskip smallskip vfill hline hrule frontmatter mainmatter backmatter
        printindex titlepage and tabularnewline endhead endfirsthead endfoot endlastfoot""",
    "?": "toprule midrule bottomrule addlinespace printbibliography printglossaries",
    "-": """bibliography addbibresource author date address affiliation affil institute email
        keywords cline lstinputlisting verbatiminput VerbatimInput
        includeonly includepdf usetikzlibrary""",
    "--": "inputminted",
    "h": """part chapter section subsection subsubsection paragraph subparagraph title subtitle
        frametitle framesubtitle addchap addsec""",
    "n": "abstract centerline blockquote",
    "-n": "parbox",
}
_NOUNS = {
    "-": """ref eqref pageref autoref cref Cref vref Vref nameref subref cpageref labelcref citet
        Citet citealt citealp citeauthor Citeauthor citeyear citetitle textcite Textcite newcite
        citeA citeN onlinecite fullcite si unit ce doi foreignquote sout st""",
    "--": "crefrange Crefrange foreignlanguage",
}

COMMANDS = {
    **{
        name: Command(arguments, trace)
        for trace, table in (
            (Trace.NOTHING, _SILENT),
            (Trace.BREAK, _BREAKS),
            (Trace.NOUN, _NOUNS),
        )
        for arguments, listed in table.items()
        for name in names(listed)
    },
    **dict.fromkeys(
        names("quad qquad hfill hfil enspace space nobreakspace thinspace , ; : >"),
        Command("", Trace.SPACE),
    ),
    "hspace": Command("-", Trace.SPACE),
    "linebreak": Command("?", Trace.SPACE),
    "includegraphics": Command("-", Trace.WIDGET),
    "rule": Command("--", Trace.WIDGET),
    "hyperref": Command("t"),
    "LaTeX": Command("", Trace.NOUN, "latex"),
    "LaTeXe": Command("", Trace.NOUN, "latex"),
    "TeX": Command("", Trace.NOUN, "tech"),
    "BibTeX": Command("", Trace.NOUN, "bib"),
}

# These are a noun phrase after one of `BEFORE_A_CITED_WORK`, and else a remark in brackets.
CITATIONS = names("cite citep Citep parencite autocite footcite supercite shortcite citeyearpar")
BEFORE_A_CITED_WORK = names(
    """a an the in of by from to with see and or also on as like unlike than following follow
    follows that while whereas per via between both but although however ref refs reference
    references"""
)
QUANTITIES = {"num": 1, "ang": 1, "SI": 2, "qty": 2, "numrange": 2, "SIrange": 3, "qtyrange": 3}
INCLUSIONS = {
    **dict.fromkeys(names("input include subfile subfileinclude loadglsentries"), 1),
    **dict.fromkeys(names("import subimport inputfrom subinputfrom includefrom"), 2),
}
"""With the number of arguments that make up the path."""

SYMBOLS = {
    **{mark: mark for mark in "&%$#_{}"},
    **dict.fromkeys(names("ldots dots textellipsis"), "..."),
    **dict(zip(("S", "P", "pounds", "euro", "copyright", "dag"), "§¶£€©†", strict=True)),
    **dict(zip(("ss", "ae", "AE", "oe", "o", "O", "aa", "AA"), "ßæÆœøØåÅ", strict=True)),
    **dict(zip(("l", "L", "i", "slash", "textendash", "textemdash"), "łŁı/–—", strict=True)),
    "textquoteleft": "‘",
    "textquoteright": "’",
    "textquotedblleft": "“",
    "textquotedblright": "”",
}
LIGATURES = {"``": "“", "''": "”", "`": "‘", "'": "’", "--": "–", "---": "—", "~": " "}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
