"""A chat model in a GGUF file, run in this process by llama.cpp."""

import logging
import re
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil

from ml.errors import ModelUnavailableError
from ml.runtime.hub import cache_name, cached, model_folder
from ml.runtime.language_model import LanguageModel, LanguageModelChoice, Message, Prompt, Reply

# Stands in for message number N while the chat template is rendered.
PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")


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


class LocalModel(LanguageModel):
    def __init__(self, choice: LanguageModelChoice) -> None:
        from llama_cpp import Llama, llama_model_n_ctx_train

        from ml.runtime.decoding import Decoder

        path = gguf_file(choice.name)
        try:
            self._llama = Llama(
                str(path),
                n_ctx=32,  # The decoder has the context that is used.
                n_threads=psutil.cpu_count(logical=False),
                n_gpu_layers=choice.gpu_layers,
                use_mmap=False,  # Weights are repacked for the CPU, so a mapping holds them twice.
                verbose=False,
            )
        except ValueError as error:
            raise ModelUnavailableError(f"{path} is not a model that llama.cpp reads.") from error
        # It would report, for every layer of an adapter, that the adapter is not repacked.
        logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL)
        resources = ExitStack()
        weakref.finalize(self, resources.close)  # At exit, the library's own come too late.
        resources.callback(self._llama.close)
        if "tokenizer.chat_template" not in self._llama.metadata:
            raise ModelUnavailableError(f"{path} has no chat template. Use an instruct model.")
        trained_for = llama_model_n_ctx_train(self._llama.model)
        self.context_tokens = min(choice.context_tokens, trained_for)
        self._decoder = Decoder(self._llama, self.context_tokens, resources)

    def replies(self, prompts: Sequence[Prompt], adapter: Path | None = None) -> Iterator[Reply]:
        tokenised = [
            (prompt, self.tokenise(prompt.messages) + self._encode(prompt.opening, control=False))
            for prompt in prompts
        ]
        return self._decoder.replies(tokenised, adapter)

    def count_tokens(self, text: str) -> int:
        return len(self._encode(text, control=False))

    def tokenise(self, messages: Sequence[Message] | str) -> list[int]:
        """Apply the chat template. Control tokens count in the template, never in a message."""
        if isinstance(messages, str):
            return self._encode(messages, control=False)
        try:
            template = self._render(messages)
        except ValueError:  # Some templates, such as Gemma's, refuse a system message.
            system, first, *rest = messages
            messages = [Message("user", f"{system.content}\n\n{first.content}"), *rest]
            template = self._render(messages)
        tokens = []
        for place, piece in enumerate(PLACEHOLDER.split(template)):
            if place % 2:
                tokens += self._encode(messages[int(piece)].content, control=False)
            else:
                tokens += self._encode(piece, control=True)
        return tokens

    def _render(self, messages: Sequence[Message]) -> str:
        blanks: Any = [
            {"role": message.role, "content": f"\ue000{number}\ue001"}
            for number, message in enumerate(messages)
        ]
        return str(self._formatter(messages=blanks).prompt)

    @cached_property
    def _formatter(self) -> Any:
        from llama_cpp.llama_chat_format import Jinja2ChatFormatter

        llama = self._llama
        return Jinja2ChatFormatter(
            llama.metadata["tokenizer.chat_template"],
            bos_token=llama.detokenize([llama.token_bos()], special=True).decode(),
            eos_token=llama.detokenize([llama.token_eos()], special=True).decode(),
        )

    def _encode(self, text: str, *, control: bool) -> list[int]:
        return self._llama.tokenize(text.encode(), add_bos=False, special=control)
