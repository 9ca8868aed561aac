"""A chat model on the clinic's own server, such as llama-server or vLLM."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import requests

from ml.errors import ModelUnavailableError
from ml.runtime.language_model import (
    LanguageModel,
    LanguageModelChoice,
    Message,
    Prompt,
    PromptTooLongError,
    Reply,
)

REQUESTS_AT_ONCE = 8
SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 10, 600
BYTES_PER_TOKEN = 3  # English runs at about four.
# A server finds control tokens anywhere in a message, and every model brackets them.
HARMLESS_BRACKETS = str.maketrans("<>[]", "‹›()")


class ServedModel(LanguageModel):
    def __init__(self, choice: LanguageModelChoice) -> None:
        self._choice, self.context_tokens = choice, choice.context_tokens

    def replies(self, prompts: Sequence[Prompt]) -> Iterator[Reply]:
        for prompt in prompts:  # Some servers would drop the start of a prompt rather than refuse.
            size = sum(self.count_tokens(message.content) for message in _chat(prompt))
            if size + prompt.max_tokens > self.context_tokens:
                raise PromptTooLongError(size, self.context_tokens)
        with ThreadPoolExecutor(REQUESTS_AT_ONCE) as pool:
            yield from pool.map(self._reply, prompts)

    def count_tokens(self, text: str) -> int:
        return len(text.encode()) // BYTES_PER_TOKEN + 1

    def _reply(self, prompt: Prompt) -> Reply:
        request = {
            "model": self._choice.name,
            "messages": [
                {"role": message.role, "content": message.content.translate(HARMLESS_BRACKETS)}
                for message in _chat(prompt)
            ],
            "max_tokens": prompt.max_tokens,
            "temperature": prompt.temperature,
            "seed": prompt.seed,
        }
        try:
            [choice] = self._post(request).json()["choices"]
            text, ended = choice["message"]["content"].strip(), choice["finish_reason"] == "stop"
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ModelUnavailableError(
                "The language server's answer was not a chat completion with text."
            ) from None
        if prompt.one_line and "\n" in text:
            return Reply(text.partition("\n")[0].strip(), complete=True)
        return Reply(text, ended)

    def _post(self, request: dict[str, Any]) -> requests.Response:
        key = self._choice.server_key
        try:
            # Neither a proxy nor a redirect may take the posts anywhere else.
            response = requests.post(
                f"{self._choice.server}/chat/completions",
                json=request,
                headers={"Authorization": f"Bearer {key}"} if key else {},
                proxies={"http": "", "https": "", "all": ""},
                allow_redirects=False,
                timeout=(SECONDS_TO_CONNECT, SECONDS_TO_ANSWER),
            )
        except requests.RequestException as error:
            raise ModelUnavailableError(
                f"The language server could not be reached ({type(error).__name__})."
            ) from None
        if response.status_code != 200:  # Its own message may quote the prompt.
            raise ModelUnavailableError(
                f"The language server answered {response.status_code}. Check its address, key and "
                f"model name, and that its context holds {self.context_tokens:,} tokens."
            )
        return response


def _chat(prompt: Prompt) -> Sequence[Message]:
    asked = prompt.messages
    return [Message("user", asked)] if isinstance(asked, str) else asked
