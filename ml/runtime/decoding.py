"""Decodes many sequences in each pass over the weights, through llama.cpp's low-level API."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from ctypes import c_float
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np

from ml.errors import ModelUnavailableError
from ml.runtime.language_model import Prompt, PromptTooLongError, Reply

MOST_SEQUENCES = 24
BATCH_TOKENS = 512
PREFIX = 0  # the sequence that holds what the prompts share, kept from one call to the next


@dataclass
class _Sequence:
    prompt: Prompt
    tokens: list[int]
    number: int = 0
    read: int = 0  # how many of its tokens the model has seen
    answer: list[int] = field(default_factory=list)
    reply: Reply | None = None


class Decoder:
    def __init__(self, llama: llama_cpp.Llama, context_tokens: int, resources: ExitStack) -> None:
        self._llama, self._size = llama, context_tokens
        self._vocabulary = llama_cpp.llama_model_get_vocab(llama.model)
        self._prefix: list[int] = []
        self._adapter: Path | None = None
        self._adapters: dict[Path, Any] = {}

        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx, settings.n_seq_max = context_tokens, MOST_SEQUENCES + 1
        settings.n_batch = settings.n_ubatch = BATCH_TOKENS
        settings.n_threads = settings.n_threads_batch = llama.n_threads
        settings.kv_unified = True  # One pool of cells, so that sequences can share a prefix.
        if not (context := llama_cpp.llama_init_from_model(llama.model, settings)):
            raise ModelUnavailableError("There is too little memory for the language model.")
        self._context, self._memory = context, llama_cpp.llama_get_memory(context)
        self._batch = llama_cpp.llama_batch_init(BATCH_TOKENS, 0, 1)
        resources.callback(llama_cpp.llama_free, self._context)
        resources.callback(llama_cpp.llama_batch_free, self._batch)

    def replies(
        self, prompts: Sequence[tuple[Prompt, list[int]]], adapter: Path | None = None
    ) -> Iterator[Reply]:
        """Answer tokenised prompts, in waves of as many as the context holds."""
        waiting = [_Sequence(prompt, list(tokens)) for prompt, tokens in prompts]
        for sequence in waiting:
            if len(sequence.tokens) + sequence.prompt.max_tokens > self._size:
                raise PromptTooLongError(len(sequence.tokens), self._size)
        # Each keeps its last token back, since reading that is what gives its first prediction.
        shared = _shared_start([sequence.tokens[:-1] for sequence in waiting])
        while waiting:
            self._use(adapter)
            self._keep_prefix(shared)
            wave = self._take_wave(waiting)
            self._complete(wave)
            yield from (sequence.reply for sequence in wave if sequence.reply)

    def _use(self, adapter: Path | None) -> None:
        if adapter == self._adapter:
            return
        if adapter and adapter not in self._adapters:
            if not (loaded := llama_cpp.llama_adapter_lora_init(self._llama.model, bytes(adapter))):
                raise ModelUnavailableError(f"{adapter} does not fit the language model.")
            self._adapters[adapter] = loaded
        chosen = [self._adapters[adapter]] if adapter else []
        pointers, scales = (llama_cpp.llama_adapter_lora_p_ctypes * 1)(*chosen), (c_float * 1)(1)
        llama_cpp.llama_set_adapters_lora(self._context, pointers, len(chosen), scales)
        self._adapter, self._prefix = adapter, []  # Other weights read the prefix differently.

    def _keep_prefix(self, tokens: list[int]) -> None:
        kept = len(_shared_start([self._prefix, tokens]))
        self._prefix = []  # in case reading fails half-way
        llama_cpp.llama_memory_seq_keep(self._memory, PREFIX)
        if not llama_cpp.llama_memory_seq_rm(self._memory, PREFIX, kept, -1):
            llama_cpp.llama_memory_clear(self._memory, True)  # A recurrent model cannot step back.
            kept = 0
        for start in range(kept, len(tokens), BATCH_TOKENS):
            self._batch.n_tokens = 0
            for position in range(start, min(start + BATCH_TOKENS, len(tokens))):
                self._add(tokens[position], position, PREFIX, predict=False)
            self._decode()
        self._prefix = tokens

    def _take_wave(self, waiting: list[_Sequence]) -> list[_Sequence]:
        wave: list[_Sequence] = []
        room = self._size - len(self._prefix)
        while waiting and len(wave) < MOST_SEQUENCES:
            room -= len(waiting[0].tokens) - len(self._prefix) + waiting[0].prompt.max_tokens
            if room < 0:
                break
            wave.append(sequence := waiting.pop(0))
            sequence.number, sequence.read = len(wave), len(self._prefix)
            llama_cpp.llama_memory_seq_cp(self._memory, PREFIX, sequence.number, -1, -1)
        return wave

    def _complete(self, wave: list[_Sequence]) -> None:
        while unfinished := [sequence for sequence in wave if not sequence.reply]:
            self._batch.n_tokens, predicting = 0, []
            for sequence in unfinished:
                for token in sequence.tokens[sequence.read :][
                    : BATCH_TOKENS - self._batch.n_tokens
                ]:
                    if last := sequence.read == len(sequence.tokens) - 1:
                        predicting.append((self._batch.n_tokens, sequence))
                    self._add(token, sequence.read, sequence.number, predict=last)
                    sequence.read += 1
            self._decode()
            for row, sequence in predicting:
                self._extend(sequence, self._choose(row, sequence))

    def _choose(self, row: int, sequence: _Sequence) -> int:
        pointer = llama_cpp.llama_get_logits_ith(self._context, row)
        logits = np.ctypeslib.as_array(pointer, (self._llama.n_vocab(),))
        if temperature := sequence.prompt.temperature:
            random = np.random.default_rng([sequence.prompt.seed, len(sequence.answer)])
            logits = logits / temperature + random.gumbel(size=len(logits))  # samples the softmax
        return int(logits.argmax())

    def _extend(self, sequence: _Sequence, token: int) -> None:
        ended = llama_cpp.llama_vocab_is_eog(self._vocabulary, token)
        if not ended:
            sequence.tokens.append(token)
            sequence.answer.append(token)
        written = self._llama.detokenize(sequence.answer).decode(errors="ignore")
        text = (sequence.prompt.opening + written).lstrip()
        if sequence.prompt.one_line and "\n" in text:
            text, ended = text.partition("\n")[0], True
        if ended or len(sequence.answer) >= sequence.prompt.max_tokens:
            sequence.reply = Reply(text.strip(), complete=ended)

    def _add(self, token: int, position: int, sequence: int, *, predict: bool) -> None:
        batch, row = self._batch, self._batch.n_tokens
        batch.token[row], batch.pos[row], batch.logits[row] = token, position, predict
        batch.n_seq_id[row], batch.seq_id[row][0] = 1, sequence
        batch.n_tokens += 1

    def _decode(self) -> None:
        if status := llama_cpp.llama_decode(self._context, self._batch):
            raise RuntimeError(f"llama_decode returned {status}")


def _shared_start(rows: Sequence[Sequence[int]]) -> list[int]:
    alike = takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))
    return [column[0] for column in alike]
