"""A client for any OpenAI-compatible chat endpoint, Ollama included."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Protocol
from urllib.parse import urlsplit

from limbica.domain.errors import UnavailableError

_ROUTE = "/chat/completions"
_CONNECT_SECONDS = 5
_MENDS = {
    401: "Check LIMBICA_LLM_KEY.",
    403: "Check LIMBICA_LLM_KEY.",
    404: "Check LIMBICA_LLM_MODEL, and that LIMBICA_LLM_URL ends like http://localhost:11434/v1.",
    429: "Try again later, or check the account's quota.",
}


def without_reasoning(answer: str) -> str:
    """What follows a model's thinking. Some leave the opening tag out, and some are cut off."""
    return re.split(r"<think(?:ing)?>", re.split(r"</think(?:ing)?>", answer)[-1])[0]


def objects_in(text: str) -> Iterator[dict[str, Any]]:
    """Models put fences and remarks around their JSON, and programs put log lines."""
    end = 0
    while (start := text.find("{", end)) >= 0:
        end = start + 1
        with suppress(ValueError, RecursionError):
            found, end = json.JSONDecoder().raw_decode(text, start)
            yield found


class Completer(Protocol):
    def complete(self, system: str, user: str) -> str:
        """The model's answer. It raises `UnavailableError` if there is none."""


class ChatClient:
    def __init__(self, url: str, model: str, key: str | None, seconds: float = 300) -> None:
        self.url = url.rstrip("/").removesuffix(_ROUTE)
        self.model = model
        self._key = key
        self._seconds = seconds

    def complete(self, system: str, user: str) -> str:
        """The model's answer. No error repeats the key, the prompt or the endpoint's reply."""
        import httpx2

        try:
            response = httpx2.post(
                self.url + _ROUTE,
                headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
                json={
                    "model": self.model,
                    "messages": [
                        {"role": "system", "content": system},
                        {"role": "user", "content": user},
                    ],
                },
                timeout=httpx2.Timeout(self._seconds, connect=_CONNECT_SECONDS),
            )
        except httpx2.ReadTimeout as error:
            cause = f"could not be reached in {self._seconds} seconds"
            raise self._failure(cause, "Raise LIMBICA_LLM_TIMEOUT if it is slow.") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            raise self._failure(
                f"could not be reached ({type(error).__name__})",
                "Start it, or check LIMBICA_LLM_URL.",
            ) from error
        if not response.is_success:
            mend = _MENDS.get(response.status_code, "Check the endpoint's log.")
            raise self._failure(f"answered HTTP {response.status_code}", mend)
        try:
            answer = response.json()["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError):
            answer = None
        if not isinstance(answer, str):
            raise self._failure(
                "sent no chat completion", "Check that LIMBICA_LLM_URL is OpenAI-compatible."
            )
        return answer

    def _failure(self, cause: str, mend: str) -> UnavailableError:
        try:
            host = urlsplit(self.url).netloc.rpartition("@")[2]
        except ValueError:
            host = ""
        return UnavailableError(f"The LLM at {host or 'LIMBICA_LLM_URL'} {cause}. {mend}")
