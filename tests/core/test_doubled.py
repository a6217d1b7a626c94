import pytest
from support import checked, fixed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Open the the the the door.", "Open the door."),
        ("Open the\nthe door.", "Open\nthe door."),
        ("The The door is open.", "The door is open."),
        ("OPEN THE THE DOOR.", "OPEN THE DOOR."),
        ("It is a a test.", "It is a test."),
        ("It is an a error.", "It is an error."),
        ("It is a an error.", "It is an error."),
        ("It is a the best.", "It is the best."),
        ("We got a the lot of mail.", "We got a lot of mail."),
        ("I lost the my key.", "I lost my key."),
        ("It is the a key factor.", "It is a key factor."),
        ("He is a my friend.", "He is my friend."),
        ("The these results hold.", "These results hold."),
        ("Print the each line.", "Print each line."),
        ("Take a another look.", "Take another look."),
        ("Here are our the tools.", "Here are our tools."),
        ("I like the that idea.", "I like that idea."),
    ],
)
def test_one_determiner_stays(text, expected):
    assert fixed(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The a priori bound holds for the a cappella choir.",
        "Pass the this pointer, the any type and the a tag.",
        "Open the My Documents folder.",
        "He cited the The Hague convention.",
        "They sell the his and hers towels.",
        "For each a the sum is finite.",
        "We chose plan A the next day.",
        "Press the a key, then the A key.",
        "Compare the a and b values.",
        "Is this the end? Give her the book.",
        "I liked the that we saw.",
        "It is a my-way attitude.",
    ],
)
def test_real_uses_are_spared(text):
    assert checked(text) == []


def test_two_different_articles_offer_both():
    (finding,) = checked("We saw the a dog.")
    assert finding.original == "the a dog"
    assert finding.replacements == ("a dog", "the dog")
    assert finding.level == "likely"
