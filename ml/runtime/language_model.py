"""What is asked of a language model, whether it runs in this process or on a server."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ml.errors import ExplainedError


class PromptTooLongError(ExplainedError):
    def __init__(self, tokens: int, context_tokens: int) -> None:
        super().__init__(
            f"A prompt of {tokens:,} tokens leaves no room for an answer in the language "
            f"model's context of {context_tokens:,}."
        )


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Prompt:
    messages: Sequence[Message] | str  # Plain text is continued, without the chat template.
    max_tokens: int
    opening: str = ""  # the first words of the answer, where the model can be given them
    one_line: bool = False  # the answer ends at its first line break
    temperature: float = 0.0
    seed: int = 0


@dataclass(frozen=True)
class Reply:
    text: str
    complete: bool  # False when it was cut off at the token limit


@dataclass(frozen=True)
class LanguageModelChoice:
    name: str  # a GGUF file, a SmolLM2 checkpoint, or what the server calls its model
    context_tokens: int = 4096
    gpu_layers: int = -1  # all of them
    server: str = ""  # the base address of an OpenAI-compatible API
    server_key: str = field(default="", repr=False)


class LanguageModel(ABC):
    context_tokens: int

    @abstractmethod
    def replies(self, prompts: Sequence[Prompt]) -> Iterator[Reply]:
        """One reply for each prompt, in order. Asking for many at once is faster."""

    @abstractmethod
    def count_tokens(self, text: str) -> int:
        """How much of the context the text takes, or an upper estimate."""

    def reply(self, prompt: Prompt) -> Reply:
        [reply] = self.replies([prompt])
        return reply
