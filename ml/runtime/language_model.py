"""A local chat model, run by llama.cpp."""

import re
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import psutil

from ml.errors import ExplainedError, ModelUnavailableError
from ml.runtime.hub import cache_name, cached, model_folder

CONTEXT_TOKENS = 2048
# Stands in for message number N while the chat template is rendered.
PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")


class PromptTooLongError(ExplainedError):
    """The prompt leaves no room for the answer."""


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Reply:
    text: str
    complete: bool  # False when it was cut off at the token limit


def gguf_file(model: str) -> Path:
    """The GGUF file that `model` names, or the conversion of the checkpoint that it names."""
    if model.lower().endswith(".gguf"):
        if not Path(model).is_file():
            raise ModelUnavailableError(f"The language model {model} does not exist.")
        return Path(model)

    def build(target: Path) -> None:
        from ml.runtime.gguf_conversion import convert

        convert(model_folder(model), target)

    return cached(cache_name(model, "-Q4_0.gguf"), build)


class LanguageModel:
    def __init__(self, model: str) -> None:
        from llama_cpp import Llama

        path = gguf_file(model)
        cores = psutil.cpu_count(logical=False)
        try:
            self._llama = Llama(
                str(path),
                n_ctx=CONTEXT_TOKENS,
                n_threads=cores,
                n_threads_batch=cores,
                n_gpu_layers=-1,
                use_mmap=False,  # Weights are repacked for the CPU, so a mapping holds them twice.
                verbose=False,
            )
        except ValueError as error:
            raise ModelUnavailableError(f"{path} is not a model that llama.cpp reads.") from error
        weakref.finalize(self, self._llama.close)  # At exit, its own finaliser comes too late.
        if "tokenizer.chat_template" not in self._llama.metadata:
            raise ModelUnavailableError(f"{path} has no chat template. Use an instruct model.")

    def reply(
        self,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        opening: str = "",
        stop: Sequence[str] = (),
        temperature: float = 0.0,
        seed: int = 0,
    ) -> Reply:
        """Answer the conversation, starting with the words `opening`.

        llama.cpp reuses whatever prefix this prompt shares with the one before.
        """
        prompt = self.tokenise(messages) + self._encode(opening, control=False)
        if len(prompt) + max_tokens > CONTEXT_TOKENS:
            raise PromptTooLongError(
                f"A prompt of {len(prompt)} tokens is too long for the language model."
            )
        completion: Any = self._llama.create_completion(
            prompt, max_tokens=max_tokens, stop=list(stop), temperature=temperature, seed=seed
        )
        choice = completion["choices"][0]
        return Reply((opening + choice["text"]).strip(), choice["finish_reason"] == "stop")

    def tokenise(self, messages: Sequence[Message]) -> list[int]:
        """Apply the chat template. Control tokens count in the template, never in a message."""
        from llama_cpp.llama_chat_format import Jinja2ChatFormatter

        llama = self._llama
        formatter = Jinja2ChatFormatter(
            llama.metadata["tokenizer.chat_template"],
            bos_token=llama.detokenize([llama.token_bos()], special=True).decode(),
            eos_token=llama.detokenize([llama.token_eos()], special=True).decode(),
        )
        blanks: Any = [
            {"role": message.role, "content": f"\ue000{number}\ue001"}
            for number, message in enumerate(messages)
        ]
        tokens = []
        for place, piece in enumerate(PLACEHOLDER.split(formatter(messages=blanks).prompt)):
            if place % 2:
                tokens += self._encode(messages[int(piece)].content, control=False)
            else:
                tokens += self._encode(piece, control=True)
        return tokens

    def _encode(self, text: str, *, control: bool) -> list[int]:
        return self._llama.tokenize(text.encode(), add_bos=False, special=control)
