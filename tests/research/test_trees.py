import pytest

from anthe.errors import AntheError
from anthe.gaps import Article
from anthe.research.heads import head_word
from anthe.research.records import iter_phrases
from anthe.research.treebank import wsj_files
from anthe.research.trees import parse_trees, read_trees


def phrases(document):
    return [
        (" ".join(sentence.words[phrase.start : phrase.end]), phrase.label)
        for sentence, phrase in iter_phrases([document])
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("(S (NN a))\n\n(S\n (NN b)\n", 3, "never closed"),
        ("(S (NN a))\n(S (NN b)))", 2, "outside any tree"),
        ("(S\n (NN a b))", 2, "no tag of its own"),
        ("(S\n\n (NN a (NN b)))", 3, "missing after"),
        ("(S (NP))", 1, "empty"),
        ("hello", 1, "outside any tree"),
        ("(S " * 5000, 1, "levels deep"),
    ],
    ids=range(7),
)
def test_a_malformed_tree_names_its_file_and_line(tmp_path, text, line, cause):
    path = tmp_path / "bad.mrg"
    path.write_text(text)
    with pytest.raises(AntheError, match=f"bad.mrg:{line}: .*{cause}"):
        read_trees(path)


def test_a_file_from_windows_with_the_ldc_banner(tmp_path):
    path = tmp_path / "a.mrg"
    path.write_bytes("\ufeff*x* Copyright (C) *x*\r\n( (NP-SBJ-1\r\n (NN dog)) )\r\n".encode())
    [tree] = read_trees(path)
    assert (tree.children[0].label, head_word(tree).word) == ("NP", "dog")


@pytest.mark.parametrize(
    ("tree", "head"),
    [
        ("(NP (JJ big) (NN stock) (NN market) (RB ever))", "market"),
        ("(NP (NNP Boston) (POS 's))", "'s"),
        ("(NP (NP (NN chairman)) (PP (IN of) (NP (NNP Elsevier))))", "chairman"),
        ("(NP (QP ($ $) (CD 500) (CD million)))", "$"),
        ("(NP (CD one) (JJ more))", "one"),
        ("(VP (RB never) (VBD caused) (NP (NN debate)))", "caused"),
        ("(PP (RB right) (IN at) (NP (NN home)))", "at"),
    ],
)
def test_collins_heads(tree, head):
    assert head_word(parse_trees(tree)[0]).word == head


def test_base_phrases_of_the_thesis(document):
    chairman = "(NP (NP (NN chairman)) (PP (IN of) (NP (NNP Elsevier) (NNP N.V.))))"
    institute = "(NP (NP (NNP Boston) (POS 's)) (NNP Cancer) (NNP Institute))"
    found = [text for text, _ in phrases(document(chairman + institute))]
    assert found == ["chairman", "Elsevier N.V.", "Boston 's", "Boston 's Cancer Institute"]


def test_the_tree_says_whose_article_precedes_a_possessive(document):
    outer = document("(NP (DT a) (NP (NNS Bigg) (POS 's)) (NN hypermarket))")
    inner = document("(NP (NP (DT a) (NNS Bigg) (POS 's)) (NN hypermarket))")
    assert [label for _, label in phrases(outer)] == [Article.NONE, Article.A]
    assert [label for _, label in phrases(inner)] == [Article.A, Article.NONE]


def test_records_lose_traces_and_articles_and_the_capital_moves(document):
    read = document(
        "( (S (NP-SBJ (DT The) (NN dog)) (VP (VBD did) (RB n't) (S (NP (-NONE- *)) (VP (VB eat)"
        " (NP (PDT all) (DT the) (NNS eggs))))) (. .)) ) ( (CODE <TURN>) )"
    )
    [sentence] = read.sentences
    assert read.paragraphs == ("The dog didn't eat all the eggs.",)
    assert sentence.words == ("Dog", "did", "n't", "eat", "all", "eggs", ".")
    assert sentence.articles == {0: "The", 5: "the"}
    assert [(p.slot, p.label) for p in sentence.phrases] == [(0, Article.THE), (5, Article.THE)]


def test_the_ldc_layout_is_split_by_section(tmp_path):
    for section in range(25):
        (tmp_path / f"{section:02}").mkdir()
        (tmp_path / f"{section:02}" / f"WSJ_{section:02}01.MRG").touch()
    assert len(wsj_files(tmp_path, "train")) == 22
    assert [path.name for path in wsj_files(tmp_path, "held_out")] == ["WSJ_2201.MRG"]
    assert [path.name for path in wsj_files(tmp_path, "test")] == ["WSJ_2301.MRG"]
    (tmp_path / "23" / "WSJ_2301.MRG").unlink()
    with pytest.raises(AntheError, match="section 23"):
        wsj_files(tmp_path, "test")
