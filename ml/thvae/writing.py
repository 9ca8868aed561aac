"""Greedy decoding of one sentence."""

import torch
from torch import Tensor

from ml.thvae.decoder import Decoder
from ml.thvae.pointer import Source
from ml.thvae.text import END, PAD, START, UNKNOWN


def write_sentence(decoder: Decoder, z: Tensor, source: Source, most_tokens: int) -> list[int]:
    """The likeliest next word, again and again, from z (1, P, H).

    Loops are ruled out: no source word is copied twice, and no three words are generated twice.
    """
    written = [END]
    uncopied = source.allowed.clone()
    while len(written) <= most_tokens:
        previous = torch.tensor([written], device=z.device)
        prediction = decoder(previous, z, source._replace(allowed=uncopied), len(written) - 1)
        generated, attention, copying = (part[0, 0] for part in prediction)

        chances = torch.zeros(decoder.bart.words.num_embeddings, device=z.device)
        chances[: len(generated)] = (1 - copying) * generated.exp()
        chances[[START, PAD, UNKNOWN, *_repeats(written)]] = 0
        chances.index_add_(0, source.words, copying * attention)
        if len(written) == 1:
            chances[END] = 0
        word = int(chances.argmax())
        if word == END:
            break
        written.append(word)
        origins = (source.words == word) & uncopied[0]
        if origins.any():
            uncopied[0, attention.masked_fill(~origins, -1).argmax()] = False
    return written[1:]


def _repeats(written: list[int]) -> list[int]:
    """The words that have already followed the last two."""
    return [written[i] for i in range(2, len(written)) if written[i - 2 : i] == written[-2:]]
