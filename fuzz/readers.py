"""Fuzz one reader and its map to the source: `python fuzz/readers.py tex -max_total_time=30`.

Whatever the input, a reader gives an exact map or refuses with an `AntheError`.
"""

import contextlib
import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

with atheris.instrument_imports(include=["anthe"]):
    from reading import assert_exact_map

    from anthe import AntheError, formats

    FORMAT = sys.argv.pop(1)
    formats.read("", FORMAT)  # readers load on first use

# The fuzzer cannot see into regular expressions, so each byte picks a whole piece of markup.
_COMMON = [*"{}[]()<>$%&#*_`|~:=+!?.,;/@\\\"'- \t\n\r\ufeff\u00a0\fé😀aA1", "\n\n", "  ", "the "]
_MARKS = {
    "txt": r"http://a.b/ docs/a.txt Subject: -- ``` 1. [anthe:off] The word",
    "md": r"""``` ~~~ --- +++ ::: !!! {{ }} {{< >}} {% %} {/* */} {ref} {code} {#a} $$ \( \) \[ \]
        \begin{a} \end{a} ![ ]( ][ [[ ]] [^1] ]: ** ~~ 1. |-|-| <p> </p> <code> </code> <pre> <!--
        --> <Tab </Tab> <img alt=" "> <br> <li> </li> &amp; &#10; [x] code word <script> <td>""",
    "html": r"""<p> </p> <code> </code> <pre> </pre> <!-- --> <![CDATA[ ]]> <? ?> {{ }} {% %} $$ \(
        \) <img alt=" "> <br> <li> </li> <ul> </ul> <td> <tr> <h1> </h1> <q> </q> <i> </i> <svg>
        </svg> <script> </script> <b lang="x"> </b> &amp; &#10; &shy; &#0; word""",
    "rst": r""".. :: `` ** `_ :ref: :math: :dfn: note:: figure:: code:: deprecated:: :alt: :param
        === --- +-+ >>> #. 1. --all [1]_ [1] {{ }} replace:: word""",
    "tex": r"""\begin \end {tabular} {equation} {verbatim} {frame} {document} {quote} \documentclass
        \emph \footnote \section \verb \url \href \lstinline \tt \bf \def \newcommand \let \x \y #1
        [1] \newenvironment \newacronym \newglossaryentry \acro \gls \iac \cite \SI \item \\ \( \)
        \[ \] $$ \be \ee \iffalse \fi \input \enquote \' \MakeShortVerb \kern 1pt \textsc \eg
        \xymatrix \includegraphics \hspace \IEEEPARstart word""",
}
PIECES = _COMMON + _MARKS[FORMAT].split()


def read(data: bytes) -> None:
    source = "".join(PIECES[byte % len(PIECES)] for byte in data)
    with contextlib.suppress(AntheError):
        assert_exact_map(formats.read(source, FORMAT))


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
