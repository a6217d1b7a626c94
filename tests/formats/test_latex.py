import pytest
from reading import prose_of, roles_of
from support import fixed

from anthe import formats


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        (r"a~\emph{old}, {\bf bold} and \textcolor{red}{red} word", "a old, bold and red word"),
        ("one % a item\n  % a item\n two%\nthree\n\nFour 5\\%", "one twothree ¶ Four 5%"),
        ("one % a item\n\nTwo", "one ¶ Two"),
        (r"``caf\'e'' -- G{\"o}del's `\c{c}' \ldots", "“café” – Gödel's ‘ç’ ..."),
        (r"if \textit{a} or {\em a} holds", "if ‹a› or ‹a› holds"),
        (
            r"$n$, \(\ell\), $x \text{ if $a$ is}$, \$5 or \ensuremath{m}",
            "‹n›, ‹ell›, ‹x›, $5 or ‹m›",
        ),
        ("so\\[ a i. \\]Then $$a i$$ too", "so ‹›. Then ‹› too"),
        ("so\n\\begin{align*} a i, \\label{x}\\end{align*}\nwhere", "so ‹›, where"),
        (r"so \be a i \ee and", "so ‹› and"),
        (r"\verb|a %|, \lstinline[x]{a}, \mintinline{c}!int! or", "‹a›, ‹a›, ‹int› or"),
        (
            r"\texttt{int}, {\small\tt if x}, \mbox{\tt n} or \textsc{mri}",
            "‹int›, ‹if›, ‹n› or ‹MRI›",
        ),
        (r"{\large \bf \tt a item} one", "‹a› one"),
        (r"one\footnote{See \url{a%b}.} and \href{a%b}{a link}", "one and a link ¶ See ‹›."),
        (r"by Jensen~\cite{a}, as in \cite[p.~1]{b} or \citet{c}", "by Jensen, as in ‹› or ‹›"),
        (r"Figure~\ref{a item}\label{a item} and \cref{b}", "Figure ‹› and ‹›"),
        (r"an \SI{8}{\metre} pole, \eg, \enquote{this}", "an ‹8› pole, e.g., “this”"),
        (r"an \unknown[a item]{a item}{b} word", "an ‹› word"),
        (r"\parskip=0pt \vskip 1em plus 2pt \mystery One.", "One."),
        (r"\begin{theorem}[a item] One. \end{theorem} Two.", "One. ¶ Two."),
        (r"\begin{frame}[t]{Title} \item<2-> One \end{frame}", "Title ¶ One"),
        (r"\begin{tabular} {a i} one & two \\[1ex] \hline six \end{tabular}", "one ¶ two ¶ six"),
        (r"\iffalse \ifx a item \fi a item \else One. \fi", "One. ‹›"),
        (
            "\\documentclass{a}\na item \\title{Top}\\begin{document}One.\\end{document} a item",
            "Top ¶ One.",
        ),
    ],
)
def test_prose(source, prose):
    assert prose_of(source, "tex") == prose


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("one $x two\n\nThree $y$.", "one ‹›x two ¶ Three ‹y›."),
        ("one \\emph{two\nthree \\label{x\nfour} five", "one two three five"),
        ("one } two \\end{itemize} Three", "one two ¶ Three"),
        ("one \\verb|a item\ntwo", "one ‹a› two"),
        ("one \\begin{equation} a i\n\nTwo \\begin{equation} b \\end{equation}", "one ‹› ¶ Two ‹›"),
        ("one \\begin{verbatim} a item\n\na item", "one"),
    ],
)
def test_broken_markup_is_read_as_far_as_it_can_be(source, prose):
    assert prose_of(source, "tex") == prose


@pytest.mark.parametrize(
    "source",
    [
        "\\begin{lstlisting}[x]\na item { $ %\n\\end{lstlisting}",
        "\\begin{minted}{c}\na item\n\\end{minted}",
        "\\begin{tikzpicture}\\node{a item};\\end{tikzpicture}",
        "\\begin{algorithmic}\\State a item\\end{algorithmic}",
        "\\begin{thebibliography}{9}\\bibitem{x} a item\\end{thebibliography}",
        "\\lstnewenvironment{java}{}{}\\begin{java}\na item\n\\end{java}",
        "\\newenvironment{q}{\\begin{equation}}{\\end{equation}}\\begin{q}a i\\end{q}",
        "\\def\\bq{\\begin{eqnarray}}\\def\\eq{\\end{eqnarray}}\\bq a i\n\na i\\eq",
        "\\MakeShortVerb{\\|}|a item|",
        "\\newcommand{\\x}[1][a item]\n{a item\n\na item}",
        "\\makeatletter a item \\makeatother",
        "\\begin{center}\\tt\\begin{tabular}{l}a i\\\\a i\\end{tabular}\\end{center}",
        "$$\\begin{array}{l}a i\n\na i\\end{array} a i$$",
        "\\begin{toimage}\n.PS\na item\n.PE\n\\end{toimage}",
        "\\xymatrix @R=1pt {a item}",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_not_prose(source, line_end):
    assert prose_of(f"\ufeff{source}\n\nEnd.\n".replace("\n", line_end), "tex") == "End."


@pytest.mark.parametrize(
    ("definition", "use", "prose"),
    [
        (r"\newcommand{\m}{\textsc{Echo}\xspace}", r"a \m{} run", "a ‹Echo› run"),
        (r"\def\R{\mathbb{R}}\newcommand\n{\ensuremath{\R}}", r"a $\R$ or \n", "a ‹R› or ‹R›"),
        (r"\newcommand{\ours}{the new method}", r"by \ours", "by the ‹›"),
        (r"\newcommand{\rev}[1]{{\color{blue}#1}}", r"a \rev{new way}", "a new way"),
        (r"\newcommand{\fn}[1]{\texttt{#1}}", r"a \fn{int x}", "a ‹int›"),
        (r"\newcommand{\hide}[1]{}", r"one \hide{a item} two", "one two"),
        (r"\newcommand{\fig}[1]{Figure~\ref{#1}}", r"in \fig{a item}", "in ‹Figure›"),
        (r"\newcommand{\n}[2][x]{\footnote{#2}}", r"one\n[y]{Two.} six", "one six ¶ Two."),
        (r"\newcommand{\head}[1]{\subsection*{#1}}", r"one \head{Two} six", "one ¶ Two ¶ six"),
        (r"\NewDocumentCommand{\w}{m m}{\emph{#2}}", r"a \w{a item}{way}", "a way"),
        (r"\def\x{\y}\def\y{\x}", r"a \x", "a ‹›"),
        (r"\renewcommand{\emph}[1]{\odd{#1}}", r"a \emph{way}", "a way"),
        (
            r"\def\bi{\begin{itemize}}\def\ei{\end{itemize}}",
            r"one \bi two \ei six",
            "one ¶ two ¶ six",
        ),
    ],
)
def test_the_writers_macros(definition, use, prose):
    assert prose_of(f"{definition}\n\n{use}", "tex") == prose


@pytest.mark.parametrize(
    "definition",
    [
        r"\newacronym{k}{SVM}{support vector machine}",
        r"\acrodef{k}[SVM]{support vector machine}",
        r"\DeclareAcronym{k}{short = SVM, long = {support vector machine}}",
    ],
)
def test_an_acronym_is_unsure_until_it_has_been_used(definition):
    source = definition + r"as \acs{k} \acrlong{k} \gls{k} \Ac{k} \acfp{k}"
    assert prose_of(source, "tex") == "as ‹SVM› ‹support› ‹› ‹SVM› ‹support›"


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        (r"\newacronym{k}{ADC}{analog converter} a \gls{k}", "a ‹analog›"),
        (r"\newglossaryentry{k}{name={orbit},description={a item}} a \gls{k}", "a ‹orbit›"),
        (r"a \ac{MRI}, \acl{MRI} or \gls{mri}", "a ‹MRI›, ‹› or ‹›"),
        (r"by \iac{MRI}", "by a ‹›"),
    ],
)
def test_terms(source, prose):
    assert prose_of(source, "tex") == prose


def test_roles():
    source = r"""\section*[x]{H} B. \begin{itemize}\item[x] L\end{itemize}
        \begin{table}\caption{C}
        \begin{tabular}{l}\multicolumn{1}{c}{T}\end{tabular}\end{table} B."""
    assert roles_of(source, "tex") == [
        "heading",
        "body",
        "list item",
        "caption",
        "table cell",
        "body",
    ]


def test_a_quotation_is_quoted():
    blocks = formats.read(r"\begin{quote}One.\end{quote}Two.", "tex").blocks
    assert [prose.quoted for prose in blocks] == [True, False]


@pytest.mark.parametrize("word", [r"\emph{sun}", r"{\bf sun}", r"\href{x}{\textbf{sun}}"])
def test_an_article_goes_in_front_of_markup(word):
    assert fixed(f"We saw {word} rise.", {"sun": "the"}, "tex") == f"We saw the {word} rise."


@pytest.mark.parametrize("formula", ["$$x$$", r"\[x\]", r"\begin{equation}x\end{equation}"])
def test_an_article_never_goes_inside_a_displayed_formula(formula):
    result = fixed(f"We solve\n{formula}\nfirst.", {"\ufffc": "the"}, "tex")
    assert result.replace("the ", "") == f"We solve\n{formula}\nfirst."
    assert formula in result


def test_an_article_inside_a_macro_is_never_edited():
    source = r"\newcommand{\ours}{a open method} We use \ours\ and \iac{MRI} here."
    assert fixed(source, {"\ufffc": ""}, "tex") == source
