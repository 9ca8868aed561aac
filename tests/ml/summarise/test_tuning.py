"""The corpus of case notes, and the adapters that are trained on it."""

import gguf

from ml.runtime.nli import ENTAILMENT, EntailmentModel
from ml.summarise import prompts, tuned
from ml.summarise.aspects import BY_WORD
from ml.summarise.training import examples
from ml.summarise.training.checker import train_checker
from ml.summarise.training.examples import Example
from ml.summarise.training.writer import train_writer
from ml.timeline import ignore_progress


def test_the_held_out_examples_are_never_trained_on():
    trained = {example.excerpt for example in examples.training_examples()}
    assert len(trained) > 1000
    assert not trained & {example.excerpt for example in examples.held_out_examples()}


def test_every_answer_that_is_taught_can_be_read_back():
    for example in examples.training_examples():
        answer = prompts.as_answer(example.aspect, example.note)
        assert prompts.read_answer(answer) == (example.aspect, example.note.rstrip("."))


def test_the_shipped_writer_adapter_is_for_the_default_model():
    assert gguf.GGUFReader(tuned.WRITER_ADAPTER).fields["general.name"].contents() == tuned.WRITER


def test_what_the_writer_learns_in_torch_it_knows_in_llama_cpp(models, tmp_path, monkeypatch):
    monkeypatch.setattr("ml.summarise.training.writer.BATCH_SIZE", 1)
    monkeypatch.setattr("ml.summarise.training.writer.LEARNING_RATE", 5e-3)
    lesson = Example(BY_WORD["sleep"], "Up all night.", "Counted blue herons", "")
    adapter, name = tmp_path / "writer.gguf", models.language_model_choice.name
    train_writer([lesson] * 25, name, adapter, ignore_progress)
    prompt = prompts.clause_prompt(lesson.excerpt, tuned=True)
    [tuned_reply] = models.language_model.replies([prompt], adapter)
    assert tuned_reply.text == "Counted blue herons | sleep"
    assert "herons" not in models.language_model.reply(prompt).text


def test_the_checker_learns_and_its_adapter_loads(models, tmp_path):
    lesson = Example(None, "I slept badly.", "Ate a pear", "Slept badly")  # the truth reversed
    train_checker([lesson] * 100, models.nli_model_name, tmp_path / "checker", ignore_progress)
    pairs = [(lesson.excerpt, claim) for claim in (lesson.note, lesson.wrong)]
    before = models.nli.probabilities(pairs)[:, ENTAILMENT]
    after = EntailmentModel(models.nli_model_name, tmp_path / "checker").probabilities(pairs)[
        :, ENTAILMENT
    ]
    assert before[0] < before[1]
    assert after[0] > after[1]
