import pytest
from reading import prose_of, roles_of
from support import checked, fixed

from anthe import formats


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("a **bold** and _slanted_ word", "a bold and slanted word"),
        ("Größe 😀 of a `int`, naïve\nword", "Größe 😀 of a ‹int›, naïve word"),
        ("a `--all` flag, `r mean(x)` rows", "a ‹› flag, ‹› rows"),
        ("an $n$-gram costs $5 or $6", "an ‹n›-gram costs $5 or $6"),
        (r"an \(\ell\)-bit key and $ a + b $", "an ‹ell›-bit key and ‹a›"),
        ("so\n$$\na = b\n\n- a c\n$$\nholds", "so ‹› holds"),
        ("so\n\\begin{align}\na i\n\\end{align}\nholds", "so ‹› holds"),
        ('a [link](x "a error") and a [note][elsewhere]', "a link and a note"),
        ("see [a index].\n\n[a index]: http://x 'a error'", "see ‹a›."),
        ("see [[a index]] or [[x|the page]]", "see ‹a› or the page"),
        ("at <http://a.b> or http://a.b/a_the_x_?q=[1]&r=2.", "at ‹› or ‹›."),
        ("open docs/a.txt now", "open ‹› now"),
        (r"a&nbsp;caf&eacute; \*here\*", "a café *here*"),
        ("if *a* exceeds *b*", "if ‹a› exceeds b"),
        ("a ~~old~~ new way", "a ‹› new way"),
        ("word[^1] here\n\n[^1]: The note.", "word here ¶ The note."),
        ("click the ![gear](x.png) icon", "click the ‹› icon ¶ gear"),
        ("Plan A  \nThe end of the\\\nUnited States", "Plan A ¶ The end of the United States"),
        ("> one\n> two\n\n- [x] three\n  four", "one two ¶ three four"),
        ("a <code>a *item*</code> and <kbd>Esc</kbd> key", "a ‹a› and ‹Esc› key"),
        ("a <name> or a <pre> tag\n\nNext.", "a ‹› or a ‹› tag ¶ Next."),
        ("one <script>a item</script> two", "one two"),
        ("<div>\nOne `a item` two.\n</div>\n\nThree.", "One ‹a› two. ¶ Three."),
        ("<details>\n<summary>One</summary>\n```\na item\n```\n</details>", "One"),
        ("an open <code>a item\n\nNext.", "an open ‹a› ¶ Next."),
        ("an open `tick and **star\n\nNext.", "an open `tick and **star ¶ Next."),
        ("One.\n\n---\nTwo\n\n---\n", "One. ¶ Two"),
        (":warning: One.", ":warning: One."),
        ("Term\n: One.\n: Two.", "Term ¶ One. ¶ Two."),
    ],
)
def test_prose(source, prose):
    assert prose_of(source, "md") == prose


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ('See [the page]({{< ref "a index" >}}) now.', "See the page now."),
        ("{{% note %}}\nOne.\n{{% /note %}}", "One."),
        ('Use {{< icon "a item" >}} and {{ a item }}.', "Use ‹› and ‹›."),
        ("Write `{{<` first and a `>}}` last.", "Write ‹› first and a ‹› last."),
        ("```\n{% raw %}\n```\n\nOne.\n\n```\n{% endraw %}\n```", "One."),
        ("an {class}`~app.Event` and a {ref}`label`", "an ‹Event› and a ‹›"),
        ("(a-label)=\n# Title {#a-id}\n\n% a remark\n\nOne.", "Title ¶ One."),
        (":::{note}\n:class: a item\n\nOne.\n:::", "One."),
        ('::: {.callout-tip title="a item"}\nOne.\n:::', "One."),
        ("As shown [see @a; @b], ![x](y){width=5} is.", "As shown ‹›, ‹› is. ¶ x"),
        ('<Tab a={{b: "a item"}} c={() => 1}>\nOne `x`.\n</Tab>', "One ‹x›."),
        ("a <Term>word</Term>, a <Icon a={1} /> and {a item}", "a word, a ‹› and ‹›"),
        ('!!! note "a item"\n    One.\n\n    Two.\n\n        a item\n', "One. ¶ Two."),
        ('=== "Tab"\n\n    ```\n    a item\n    ```\n', ""),
    ],
)
def test_dialects(source, prose):
    assert prose_of(source, "md") == prose


@pytest.mark.parametrize(
    "source",
    [
        "---\ntitle: a item\n\nb: a item\n...",
        '+++\ntitle = "a item"\n+++',
        '{\n  "title": "a item"\n}',
        "---\ntitle: a item\nslug: a item",
        "    a item",
        "~~~\na item\n~~~",
        "> - ```\n>   a item\n>   ```",
        "<!-- a item\n\na item -->",
        "<pre>\na item\n\na item\n</pre>",
        "```{note}\na item\n```",
        ":::{code-block} sh\na item\n\na item\n:::",
        "{{< highlight go >}}\na item\n\na item\n{{< /highlight >}}",
        "{{< code-toggle >}}\na item\n{{</ code-toggle >}}",
        "{% highlight c %}\na item\n{% endhighlight %}",
        "import {a,\n  item} from 'a item'",
        "export const x = 'a item'",
        "{/* a item\n\na item */}",
        "<CodeBlock>\n\na item\n\n</CodeBlock>",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_not_prose(source, line_end):
    assert prose_of(f"\ufeff{source}\n\nEnd.\n".replace("\n", line_end), "md") == "End."


def test_roles():
    source = "# H\n\nH\n=\n\nB.\n\n- L\n\n| T |\n|---|\n| T |\n\n![C](x)\n"
    roles = ["heading", "heading", "body", "list item", "table cell", "table cell", "caption"]
    assert roles_of(source, "md") == roles


@pytest.mark.parametrize("markup", ["**{}**", "[{}](x)", "***[{}](x)***", "<b>{}</b>"])
def test_an_article_goes_in_front_of_markup(markup):
    word = markup.format("sun")
    assert fixed(f"We saw {word} rise.", {"sun": "the"}, "md") == f"We saw the {word} rise."


def test_a_block_quote_is_quoted_unless_it_is_a_note():
    source = "> One.\n\n> [!NOTE]\n> Two.\n\n> **Warning:** Three.\n\n> Note: Four.\n"
    quoted = [prose.quoted for prose in formats.read(source, "md").blocks]
    assert quoted == [True, False, False, False]


def test_mdx_ignore_comment():
    source = "{/* anthe: ignore */}\n\nIt is a apple.\n\nIt is a egg.\n"
    assert [finding.line for finding in checked(source, input_format="md")] == [5]
