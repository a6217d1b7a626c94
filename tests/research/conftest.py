import json
import random

import pytest

from anthe.errors import AntheError


@pytest.fixture(scope="session")
def resources():
    """spaCy's model and WordNet, which scripts/install-research-data installs."""
    pytest.importorskip("spacy", reason="the extra `research` is not installed")
    from anthe.research.resources import spacy_pipeline, wordnet

    try:
        spacy_pipeline(), wordnet()
    except AntheError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def document(resources):
    """Makes a document of bracketed trees."""
    from anthe.research.treebank import document_of
    from anthe.research.trees import parse_trees

    return lambda trees: document_of("test", parse_trees(trees))


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    """Text in which each noun always takes the same article."""
    phrases = ["the sun", "the government", "a mistake", "a chance", "water", "money", "people"]
    frames = ["We talked about {}", "They looked at {}", "She needs {}", "He wrote about {}"]
    choose = random.Random(0)

    def sentence():
        return f"{choose.choice(frames).format(choose.choice(phrases))} in {ending()}."

    def ending():
        return choose.choice(["May", "June", "Paris", "Rome", "Spain", "July", "Oslo"])

    folder = tmp_path_factory.mktemp("corpus")
    for source in range(12):
        texts = ("\n\n".join(sentence() for _ in range(6)) for _ in range(6))
        lines = (json.dumps({"text": text}) + "\n" for text in texts)
        (folder / f"source{source}.jsonl").write_text("".join(lines))
    return folder
