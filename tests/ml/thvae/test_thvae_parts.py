import math

import pytest
import torch
from torch.nn.functional import pad
from transformers import BartModel

from ml.runtime.hub import model_folder
from ml.thvae.bart import Bart
from ml.thvae.batches import Batch
from ml.thvae.decoder import Losses
from ml.thvae.encoder import average_pool, cosine_weights
from ml.thvae.hierarchy import Normal, kl_divergence
from ml.thvae.pointer import copy_cues
from ml.thvae.presets import TINY
from ml.thvae.segments import Segment
from ml.thvae.text import END, PAD, Vocabulary

CPU = torch.device("cpu")


def weights(v, words, is_word=None):
    is_word = torch.tensor([is_word or [True] * len(words)])
    return cosine_weights(torch.tensor([v]), torch.tensor([words]), is_word)[0].tolist()


def test_kl_agrees_with_a_case_worked_by_hand():
    # N(1, 2²) from N(0, 1) is (4 + 1 - 1) / 2 - ln 2. N(0, 1) from N(2, 2²) is ln 2 + 5/8 - 1/2.
    q = Normal(torch.tensor([[[1.0, 0.0]]]), torch.tensor([[[math.log(2), 0.0]]]))
    p = Normal(torch.tensor([[[0.0, 2.0]]]), torch.tensor([[[0.0, math.log(2)]]]))
    assert kl_divergence(q, p).item() == pytest.approx(2.125)
    assert kl_divergence(q, q).item() == 0


def test_positive_cosines_give_the_papers_weights():
    assert weights([1.0, 0.0], [[2.0, 0.0], [3.0, 4.0]]) == pytest.approx([1 / 1.6, 0.6 / 1.6])


def test_cosines_that_sum_to_zero_still_give_positive_weights():
    assert weights([1.0, 0.0], [[1.0, 0.0], [-1.0, 0.0]]) == pytest.approx([1 / 1.1, 0.1 / 1.1])


def test_without_key_phrases_words_weigh_alike_and_padding_nothing():
    words = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
    assert weights([0.0, 0.0], words, [True, True, False]) == pytest.approx([0.5, 0.5, 0])


def test_a_trained_model_weighs_the_key_phrase_most(trained):
    network, vocabulary = trained["thvae"].network, Vocabulary(TINY.bart)
    sentences = vocabulary.sentences(Segment("On the bus I was lonely all day.", ["lonely"]))
    words, key_words = Batch.of(sentences, CPU)
    embed = network.decoder.bart.embed
    v = network.encoder.key_phrases(embed(key_words), key_words)
    alpha = cosine_weights(v, embed(words), words != PAD)
    assert vocabulary.decode([words[0, alpha.argmax()].item()]) == "lonely"


def test_pooling_averages_each_part_of_a_row_and_ignores_padding():
    states = torch.tensor([[1.0, 3.0, 5.0, 7.0], [4.0, 99.0, 99.0, 99.0]])[..., None]
    assert average_pool(states, torch.tensor([4, 1]), 2)[..., 0].tolist() == [[2, 6], [4, 4]]


def test_copy_cues_tell_apart_two_places_that_follow_the_same_word():
    source = torch.tensor([10, 11, 12, END, 13, 11, 14, END])
    cues = copy_cues(torch.tensor([[END, 13, 11]]), source)[0, -1]
    assert [cue.nonzero().flatten().tolist() for cue in cues.T] == [
        [2, 6],
        [6],
        [6],
        [],
        [1, 3, 4, 5, 7],
    ]


def test_the_decoder_layers_compute_what_barts_own_do():
    reference = BartModel.from_pretrained(model_folder(TINY.bart), decoder_layers=1).decoder
    previous = torch.tensor([[END, 100, 619, 20100]])
    memory = torch.linspace(-1, 1, 2 * 768).view(1, 2, 768)
    expected = reference(previous, encoder_hidden_states=memory).last_hidden_state
    torch.testing.assert_close(Bart(TINY)(previous, memory), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("kind", ["thvae", "skeleton"])
def test_padding_changes_no_loss(trained, kind):
    network = trained[kind].network.eval()
    batch = Batch.of(trained[kind].corpus.held_out, CPU)
    wider = Batch(*(pad(part, (0, 5), value=PAD) for part in batch))
    torch.testing.assert_close(network(wider), network(batch), atol=1e-3, rtol=1e-4)


@pytest.mark.parametrize("kind", ["thvae", "skeleton"])
def test_reduced_precision_gives_nearly_the_same_loss(trained, kind):
    network = trained[kind].network.eval()
    batch = Batch.of(trained[kind].corpus.held_out, CPU)
    with torch.autocast("cpu"):
        reduced = network(batch).reconstruction.item()
    assert reduced == pytest.approx(network(batch).reconstruction.item(), rel=0.1)


@pytest.mark.parametrize(("progress", "kl_cost"), [(0, 0), (0.15, 18), (1, 36)])
def test_kl_is_warmed_up_and_costs_the_same_anywhere_below_the_free_nats(
    trained, progress, kl_cost
):
    losses = Losses(torch.tensor(3.0), torch.tensor(10.0), kl=torch.tensor([1.0, 20.0]))
    objective = trained["thvae"].network.objective(losses, passages=2, progress=progress)
    assert objective.item() == pytest.approx(3 + 10 / 2 + kl_cost)
