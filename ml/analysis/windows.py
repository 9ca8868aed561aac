"""Turns sentences into the windows of tokens that the encoder reads.

Neighbouring sentences share a window, so that "I am dead" is read beside "I lost at chess".
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Regex, Tokenizer, normalizers

WINDOW_TOKENS = 96
LONGEST_SENTENCE_TOKENS = 500  # The encoder has 512 positions.

# The vocabulary has no emoji, and these often decide whether a post is a joke.
SPELLED_OUT = {
    "[‘’`´]": "'",
    "[“”]": '"',
    "[😂🤣💀😆😅😹😜🤪]+": " lol ",
    "[😀😃😄😁😊🙂☺😎🌞👍💪🙌✨🌱]+": " :) ",
    "[🎉🥳😍🥰🤩]+": " yay ",
    "[😞😔😢🙁☹😟😣😖😩😫🥺💔]+": " :( ",
    "😭+": " sob ",
    "[😡😠🤬😤🙄]+": " ugh ",
    "[❤💕💖💗💙💚💛💜🤍🧡]+": " <3 ",
}


@dataclass(frozen=True)
class Window:
    token_ids: np.ndarray  # (tokens,)
    membership: np.ndarray  # (sentences, tokens): 1 where the token is in the sentence


class WindowMaker:
    def __init__(self, encoder_folder: Path) -> None:
        tokeniser = Tokenizer.from_file(str(encoder_folder / "tokenizer.json"))
        tokeniser.no_padding()
        tokeniser.enable_truncation(LONGEST_SENTENCE_TOKENS)
        tokeniser.encode_special_tokens = True  # "[SEP]" in a post is only text.
        spellings = [normalizers.Replace(Regex(old), new) for old, new in SPELLED_OUT.items()]
        tokeniser.normalizer = normalizers.Sequence([*spellings, tokeniser.normalizer])
        self._tokeniser = tokeniser
        self._first, self._last = tokeniser.token_to_id("[CLS]"), tokeniser.token_to_id("[SEP]")

    def tokenise(self, sentences: Sequence[str]) -> list[Encoding]:
        return [self._tokeniser.encode(text, add_special_tokens=False) for text in sentences]

    def window(self, sentences: Sequence[Sequence[int]]) -> Window:
        token_ids = [self._first, *(token for ids in sentences for token in ids), self._last]
        membership = np.zeros((len(sentences), len(token_ids)), np.float32)
        start = 1
        for row, ids in zip(membership, sentences, strict=True):
            row[start : start + len(ids)] = 1
            start += len(ids)
        return Window(np.array(token_ids, np.int64), membership)


def neighbours(lengths: Sequence[int]) -> Iterator[slice]:
    """Runs of sentences, given their lengths in tokens, that each fit one window."""
    start = filled = 0
    for place, length in enumerate(lengths):
        if place > start and filled + length > WINDOW_TOKENS:
            yield slice(start, place)
            start, filled = place, 0
        filled += length
    if lengths:
        yield slice(start, len(lengths))
