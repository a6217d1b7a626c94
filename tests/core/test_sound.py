import pytest
from support import checked, fixed

from anthe import Level

AN = """
    hour honest honourable heir hourglass umbrella uninstalled unimportant unidentified unusual
    onerous upper ulna yttrium x-ray X-ray S-shaped n-gram F1 MRI FBI LED HTML html ssh xml nth SUV
    MP3 HIV RNA mRNA fMRI NHS MSc M.D. S3 L2 EU HTTPError iPhone eBay OAuth Xbox Euler
    8 8% 80-year 800 8,000 $8 £11 11 11th 11-year 18 18,000 11:30 1800s 1884 18.5% '80s
    α-helix ε-greedy élite XMLParser HttpRequest ho\u00adnest UPDATE HOUR NVIDIA https HTTPS FTPS
    "h" (unused) `int`
"""
A = """
    university unanimous unique user usual utility unicorn unidirectional unimodal Ukrainian uranium
    European euro ewe one one-off once-popular Ouija Ugandan house hotel history year yacht
    xylophone U-turn UN US USB usb UFO UNESCO UTF-8 NATO NASA RAM LAN SIM FIFA SCSI NULL PhD YAML
    MySQL McDonald Mr. 1 110-metre 180 100-fold 1,500 1:4 1990s $5 β-sheet μ-law
    "yes" `Path`
"""
EITHER = """
    SQL FAQ URL historic historical heroic herb herbal homage SQLite N/A NaCl H2O 0.5 1100 1,800
    nginx str --all .exe #hashtag @user `__init__` https://example.org 日本
"""


@pytest.mark.parametrize(
    ("right", "wrong", "word"),
    [("an", "a", word) for word in AN.split()] + [("a", "an", word) for word in A.split()],
)
def test_the_sound_decides(right, wrong, word):
    sentence = "We saw {} {} sample in the report."
    assert fixed(sentence.format(wrong, word)) == sentence.format(right, word)
    assert checked(sentence.format(right, word)) == []


@pytest.mark.parametrize("word", EITHER.split())
def test_some_words_take_either(word):
    assert checked(f"It has a {word} sample and an {word} sample.") == []


@pytest.mark.parametrize(
    "text",
    [
        "Let a equal 5 and let a approach zero.",
        "The variable a appears twice, where a equals b.",
        "If a is odd, then a and b are coprime.",
        "Chlorophyll a absorbs light.",
        "Move from a into b, or set a aside.",
        "The vowels are a e i o u.",
        "We have x = a if b is zero.",
        "Plan A involves a risk, and so does option A above.",
        "Hepatitis A infection is rare.",
        "Vitamin A Intake In Children",
        "VITAMIN A IS STORED IN THE LIVER.",
        "A equals B.",
        "Answer (a) is right, a/an is the topic.",
        "An Lushan was a general.",
        "She met Li An yesterday.",
        "The Qur'an says so.",
        "They keep cats an dogs.",
        "He lives in Frankfurt an der Oder.",
        "It is an a priori claim.",
    ],
)
def test_a_letter_or_a_name_is_no_article(text):
    assert checked(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write a if statement.", "Write an if statement."),
        ("It took an while.", "It took a while."),
        ("She has a arts degree.", "She has an arts degree."),
        ("Give the variable a initial value.", "Give the variable an initial value."),
        ("It is a already known fact.", "It is an already known fact."),
        ("She is a IT manager.", "She is an IT manager."),
        ("An European team won.", "A European team won."),
        ("How To Write A Essay", "How To Write An Essay"),
        ("THIS IS AN NEW RULE.", "THIS IS A NEW RULE."),
        ("A EMERGENCY EXIT IS HERE.", "AN EMERGENCY EXIT IS HERE."),
        ("A MRI scan was made.", "An MRI scan was made."),
        ("A apple", "An apple"),
    ],
)
def test_an_article_is_known_among_its_lookalikes(text, expected):
    assert fixed(text) == expected


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("american", "an herb, an herb, a hotel"),
        ("british", "a herb, a herb, an hotel"),
        ("any", "a herb, an herb, a hotel"),
    ],
)
def test_dialects(dialect, expected):
    assert fixed("It is a herb, an herb, an hotel", dialect=dialect) == f"It is {expected}"


def test_a_project_has_its_own_pronunciations():
    own = {"SQL": "a", "nginx": "an", "MRI": "either"}
    text = "Use an SQL-based tool, a Nginx server, a MRI scan and an SQLite file."
    expected = "Use a SQL-based tool, an Nginx server, a MRI scan and an SQLite file."
    assert fixed(text, pronunciations=own) == expected


def test_a_guess_at_an_acronym_is_not_certain():
    assert [f.level for f in checked("It is an FOBAR unit.")] == [Level.LIKELY]


def test_the_reason_names_the_word():
    (finding,) = checked("It is a `int`.")
    assert finding.message == '"int" starts with a vowel sound, so it takes "an".'
    assert (finding.original, finding.replacements, finding.phrase) == ("a", ("an",), "a int")
