import pytest
from reading import prose_of, roles_of
from support import fixed

from anthe import formats


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("<p>\n  a <B>bold</B>\n  word\n</p><p>Next", "a bold word ¶ Next"),
        ("a&nbsp;caf&eacute; &#8220;x&#x201d; R&D &# y", "a café “x” R&D &# y"),
        ('a <a title="a > item" href=x>link</a>', "a link"),
        ("a <code><b>int</b> x</code>, a <var>n</var>-gram", "a ‹int›, a ‹n›-gram"),
        ("one <!-- a item --> two<!-- a item", "one two"),
        ("he said <q>no</q>", "he said “no”"),
        (r"an \(n\)-gram, $m$ and $$a i$$ for $5 or $6", "an ‹n›-gram, ‹m› and ‹› for $5 or $6"),
        (r'an <span class="math">\(x\)</span> axis', "an ‹x› axis"),
        ('a <i lang="fr">a item</i> or <b translate="no">a <b>x</b> y</b>.', "a ‹› or ‹›."),
        ('the <img alt="gear &amp; cog" src=x> icon', "the ‹› icon ¶ gear & cog"),
        ("a <del>old</del> <ins>new</ins> way", "a new way"),
        ("{% block a %}One {{ a item }} and <?php a item ?>.{% end %}", "One ‹› and ‹›."),
        ("an <my-tag>odd</my-tag> <filename> here", "an odd ‹› here"),
        ("if x < y and y > z", "if x < y and y > z"),
        ("<p>an open <code>a item<p>Next.", "an open ‹a› ¶ Next."),
        ("<p>an open <a href=x <b>tag</b>.</i></div>Next.", "an open <a href=x tag. ¶ Next."),
        ("Jo Smith<br>The Old Mill, an<br/>old house", "Jo Smith ¶ The Old Mill, an old house"),
    ],
)
def test_prose(source, prose):
    assert prose_of(source, "html") == prose


@pytest.mark.parametrize(
    "source",
    [
        '<!DOCTYPE html><meta name="a item" content="a item">',
        '<script>if (a <b) write("<p>a item</p>")</script>',
        "<STYLE>a item {}</STYLE>",
        "<pre>a <b>item</b>\n\n<div>a item</div></pre>",
        "<textarea><p>a item</textarea>",
        "<svg><text>a item</text></svg>",
        "<math><mi>a</mi> <mi>i</mi></math>",
        '<div lang="de"><div>an Bord</div><p>an Land</div>',
        '<input value="a item" placeholder="a item">',
        "<![CDATA[a item]]>",
    ],
)
def test_not_prose(source):
    assert prose_of(f"{source}<p>End.</p>", "html") == "End."


def test_roles_without_end_tags():
    source = "<title>H</title><ul><li>L<li><h3>H</h3>L</ul>B<table><tr><td>T<td>T</table><label>C"
    assert roles_of(source, "html") == [
        *("heading", "list item", "heading", "list item", "body"),
        *("table cell", "table cell", "caption"),
    ]


def test_unclosed_items_do_not_nest():
    source = "<ul>" + "<li><font><p>One" * 300 + "<table>" + "<tr><td>Two" * 300
    assert len(formats.read(source, "html").blocks) == 600


def test_a_block_quote_is_quoted():
    blocks = formats.read("<blockquote><p>One.</p></blockquote><p>Two.", "html").blocks
    assert [prose.quoted for prose in blocks] == [True, False]


def test_an_article_goes_in_front_of_markup():
    source = '<p>We saw <a name="x"></a><a href="y"><b>sun</b></a> rise.</p>'
    assert fixed(source, {"sun": "the"}, "html") == source.replace("<a href", "the <a href")
