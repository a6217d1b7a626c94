import pytest
from reading import prose_of, roles_of
from support import fixed

from anthe import formats


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("a *slanted* and **bold\nword**, 2 * 3 * 4", "a slanted and bold word, 2 * 3 * 4"),
        ("a ``int``\\ s and ``a\nitem``", "a ‹int›s and ‹a›"),
        (":class:`~app.Event`, :py:meth:`.Foo.run()` or `x`:func:", "‹Event›, ‹Foo.run› or ‹x›"),
        ("see :ref:`a label`, :ref:`the title <a item>`", "see ‹›, the title"),
        (r"a :math:`\ell`, :pep:`8`, :issue:`8`, :dfn:`term`", "a ‹ell›, ‹pep›, ‹›, term"),
        ("a `link <a item>`_, `a name`_, Python_, snake_case", "a link, ‹a›, ‹Python›, snake_case"),
        ("word [1]_ in [CIT]_.\n\n.. [1] The\n   note.", "word in ‹›. ¶ The note."),
        ("a |x| or |y|\n\n.. |x| replace:: *open* item", "a ‹open› or ‹›"),
        ("if *a* exceeds", "if ‹a› exceeds"),
        ("an open ``tick\n\nand ``x`` *star", "an open ``tick ¶ and ‹x› *star"),
        ("- one\n  two\n\n  three\n#. four\n(b) five", "one two ¶ three ¶ four ¶ five"),
        ("A. Smith wrote\nthis.", "A. Smith wrote this."),
        ("One::\n\n  a item\n\n  a item\n\nTwo.", "One: ¶ Two."),
        ("- One::\n\n    a item\n\n  Two.", "One: ¶ Two."),
        ("It is an\n  odd indent.", "It is an odd indent."),
        (
            ".. note:: One\n   two.\n\n   .. code:: c\n\n      a item\n\n   Three.",
            "One two. ¶ Three.",
        ),
        (".. note::\n\tOne::\n\n\t\ta item\n\n\tTwo.", "One: ¶ Two."),
        (".. versionadded:: 1.0 One.", "One."),
        (".. function:: f(a, item)\n   :module: a item\n\n   One.", "One."),
        (":param a item: One\n   two.\n:type x: a item", "One two."),
        (".. figure:: a item\n   :alt: One\n   :name: a item\n\n   Two.", "One ¶ Two."),
        ("-a, --all=X  One\n             two.", "One two."),
        ("| One\n| two", "One ¶ two"),
        ("===  ===\na i  One\n     two\n===  ===\n\nThree.", "One two ¶ Three."),
        ("..\n\n  One.", "One."),
    ],
)
def test_prose(source, prose):
    assert prose_of(source, "rst") == prose


@pytest.mark.parametrize(
    "source",
    [
        ".. a item\n   a item\n\n   a item",
        "..\n   a item",
        ".. _a item: http://x",
        ".. math::\n\n   a item",
        ".. toctree::\n   :maxdepth: 1\n\n   a item",
        ".. unknown:: a item\n\n   a item",
        "::\n\n   a item",
        "::\n\n> a item\n> a item",
        ">>> a item\na item\n  a item",
        ":Author: a item",
        "+--------+\n| a item |\n+--------+",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_not_prose(source, line_end):
    assert prose_of(f"\ufeff{source}\n\nEnd.\n".replace("\n", line_end), "rst") == "End."


def test_roles():
    source = """\
=====
 Top
=====

1. Next
-------

Body.

----

term
  Definition

.. list-table:: Title

   * - Cell
"""
    roles = ["heading", "heading", "body", "heading", "list item", "caption", "table cell"]
    assert roles_of(source, "rst") == roles


def test_a_block_quote_is_quoted_but_an_indented_list_is_not():
    blocks = formats.read("One.\n\n  Two.\n\nThree.\n\n  - Four.\n", "rst").blocks
    assert [prose.quoted for prose in blocks] == [False, True, False, False]


@pytest.mark.parametrize("word", ["**sun**", "`sun <http://x>`_", ":ref:`sun <x>`"])
def test_an_article_goes_in_front_of_markup(word):
    assert fixed(f"We saw {word} rise.", {"sun": "the"}, "rst") == f"We saw the {word} rise."
