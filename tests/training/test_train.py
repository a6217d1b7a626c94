"""The whole pipeline, on a tiny encoder with random weights."""

import json
import shutil
from dataclasses import replace

import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import save_file

from anthe import AntheError, Checker
from anthe.cli import main
from anthe.engines import SHIPPED_FOLDER, load_engine
from anthe.engines.folder import Manifest
from anthe.engines.protocol import Passage, Task
from anthe.engines.tokens import TOKENIZER_FILE, TextEncoder
from anthe.engines.windows import windows_of
from anthe.training.corpus import read_sources
from anthe.training.examples import Example, Examples
from anthe.training.fine_tuning import FineTuning
from anthe.training.frozen_product import FrozenProduct
from anthe.training.network import Batch
from anthe.training.pipeline import train_tagger
from anthe.training.quantization import quantize
from anthe.training.recipe import Recipe

WIDTH = 32


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    weights = {
        f"embeddings.{name}_embeddings.weight": torch.randn(rows, WIDTH) * size
        for name, rows, size in [("word", 50265, 1), ("position", 514, 0.1), ("token_type", 1, 0)]
    }
    norms = ["embeddings"]
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        attention = [f"attention.self.{part}" for part in ("query", "key", "value")]
        for name in (*attention, "attention.output.dense", "intermediate.dense", "output.dense"):
            weights[f"{layer}.{name}.weight"] = torch.randn(WIDTH, WIDTH) * 0.1
            weights[f"{layer}.{name}.bias"] = torch.randn(WIDTH) * 0.1
        norms += [f"{layer}.attention.output", f"{layer}.output"]
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = torch.ones(WIDTH)
        weights[f"{name}.LayerNorm.bias"] = torch.zeros(WIDTH)
    save_file(weights, folder / "model.safetensors")
    config = {"hidden_size": WIDTH, "num_hidden_layers": 2, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config | {"model_type": "roberta"}))
    shutil.copy(SHIPPED_FOLDER / TOKENIZER_FILE, folder)
    return folder


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "pets.txt").write_text("We saw the cat.\nWe like music.\n\nShe has a dog.\n\n" * 10)
    (folder / "more.jsonl").write_text('{"text": "They fed the cat."}\n')
    return folder


@pytest.fixture(scope="module")
def recipe(encoder):
    torch.set_num_threads(1)
    return Recipe(
        str(encoder), steps=80, tokens_per_step=100, learning_rate=0.01, restore_share=0.4
    )


def train(corpus, folder, recipe, stop_at=None):
    steps = []

    def on_step(step, loss):
        steps.append(step)
        if step == stop_at:
            raise KeyboardInterrupt

    train_tagger(corpus, folder, recipe, on_step)
    return steps


@pytest.fixture(scope="module")
def engine(corpus, recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine")
    train(corpus, folder, recipe)
    return folder


def test_the_engine_has_learnt_its_corpus(engine):
    restored = Checker(engine).restore("We saw cat. We like music. She has dog.")
    assert restored == "We saw the cat. We like music. She has a dog."


def test_the_exported_model_answers_as_the_trained_one(encoder, corpus, recipe, engine):
    text_encoder = TextEncoder(encoder)
    examples = Examples(corpus, recipe, text_encoder)
    network = FineTuning(encoder, recipe, examples, engine).averaged_network()
    passage = Passage("She has cat. We saw music.")
    (window,) = windows_of(passage, Task.RESTORE)
    ids, words = text_encoder.encode(window.text, window.word_starts, Task.RESTORE)
    trained = network(Batch.of([Example(ids, words, list(window.questions), [])]))[-1].softmax(1)
    (exported,) = load_engine(engine).predict([passage], Task.RESTORE)
    assert exported == pytest.approx(trained.numpy(), abs=0.05)


def test_an_interrupted_run_ends_with_the_same_weights(corpus, recipe, engine, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        train(corpus, tmp_path, recipe, stop_at=60)
    with pytest.raises(AntheError, match="other settings"):
        train(corpus, tmp_path, replace(recipe, seed=1))
    assert train(corpus, tmp_path, recipe)[0] == 51
    assert Manifest.read(tmp_path) == Manifest.read(engine)


def test_the_command(encoder, corpus, tmp_path):
    arguments = ["train", str(corpus), str(tmp_path), "--encoder", str(encoder), "--steps", "2"]
    result = CliRunner().invoke(main, [*arguments, "--seed", "7"])
    assert "step 2 of 2" in result.stderr
    assert Manifest.read(tmp_path).details["recipe"]["seed"] == 7


def test_an_engine_without_a_checkpoint_is_not_overwritten(corpus, recipe, tmp_path):
    Manifest("thesis").write(tmp_path)
    with pytest.raises(AntheError, match="already holds an engine"):
        train(corpus, tmp_path, recipe)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"", "holds no .txt"),
        ("a.txt", b"caf\xe9", "not UTF-8"),
        ("a.jsonl", b'{"text": "x"}\n{"body": "x"}', "a.jsonl:2"),
        ("a.jsonl.xz", b"plain", "cannot be read"),
    ],
)
def test_a_bad_corpus_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AntheError, match=cause):
        read_sources(tmp_path)


@pytest.mark.parametrize(("line", "cause"), [("stesp = 1", "'stesp'"), ("steps = 0", "'steps'")])
def test_a_bad_recipe_is_named(tmp_path, line, cause):
    (tmp_path / "recipe.toml").write_text(line)
    with pytest.raises(AntheError, match=cause):
        Recipe.read(tmp_path / "recipe.toml")


def test_eight_bit_products_have_the_right_gradient():
    torch.manual_seed(0)
    weight, x = torch.randn(48, 64), torch.randn(20, 64, requires_grad=True)
    outer = torch.randn(20, 48)
    outer[0] = 0
    FrozenProduct(weight)(x).backward(outer)
    assert (x.grad - outer @ weight).norm() < 0.03 * x.grad.norm()


def test_sample_inputs_make_rounding_errors_cancel():
    torch.manual_seed(0)
    weight, x = torch.randn(50, 200), torch.randn(500, 20) @ torch.randn(20, 200)

    def error(products):
        input_scales, integers, output_scales = quantize(weight, x.abs().amax(0), products)
        return ((x * input_scales) @ integers.float() * output_scales - x @ weight.T).norm()

    assert error(x.T @ x) < 0.6 * error(None)
