"""One HTTP exchange with a model server: bounded in size, and never showing the key."""

from __future__ import annotations

import json
import re
import ssl
from abc import abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, urlsplit

import anyio
import httpx

from answer_check_core import InputError

from .._blocking import wait_for
from .._client import Client, Request
from .._errors import CallFailed, JudgeError, Remedy
from .._settings import Settings
from .faults import Refusal, classify, error_in

_LARGEST_REPLY = 1_000_000
_LARGEST_LISTING = 20_000_000
_MODELS_NAMED = 8
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")
_ENDPOINT = re.compile(r"/(chat/completions|messages)$")


class HttpClient(Client):
    def __init__(
        self, settings: Settings, url: str, key: str | None, model: str, preset: str | None = None
    ) -> None:
        super().__init__(settings, model, preset)
        parts = urlsplit(url)
        self._path = _ENDPOINT.sub("", parts.path.rstrip("/")) or "/v1"
        self._origin = f"{parts.scheme}://{parts.netloc}"
        try:
            self._query = httpx.URL(url).params
        except (httpx.InvalidURL, UnicodeError):
            raise InputError("--judge-url does not have a valid host name.") from None
        # A proxy could not reach this machine's own server, and should not see the sources.
        self._uses_proxy = not _LOOPBACK.fullmatch(parts.hostname or "")
        self._key = key

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._key}"} if self._key else {}

    @abstractmethod
    async def _listed_models(self) -> list[dict[str, Any]]: ...

    def check_endpoint(self) -> None:
        if not self.settings.skip_model_check:
            wait_for(self._find_model())

    def fit_to_show(self, text: str) -> str:
        if self._key:
            escaped = json.dumps(self._key)[1:-1]
            for form in (escaped.replace("/", r"\/"), escaped, quote(self._key, ""), self._key):
                text = text.replace(form, "[key]")
        return super().fit_to_show(text)

    async def _find_model(self) -> None:
        place = self.fit_to_show(f"{self._origin}{self._path}/models")
        skip = "If the server has no true list, as with Azure, pass --judge-skip-model-check."
        try:
            with anyio.fail_after(self.settings.timeout):
                listed = await self._listed_models()
        except TimeoutError:
            raise JudgeError(f"{place} gave no reply in {self.settings.timeout:g} s.") from None
        except Refusal as refusal:
            advice = f" {skip}" if refusal.status in (200, 404, 405) else ""
            raise JudgeError(f"{place}: {refusal}.{advice}") from None
        except CallFailed as failure:
            raise JudgeError(f"{place}: {failure}.") from None
        for entry in listed:
            if _plain_name(self.model) in (_plain_name(entry["id"]), _undated(entry["id"])):
                self.context_tokens = self.context_tokens or _context_of(entry)
                return
        names = ", ".join(entry["id"] for entry in listed[:_MODELS_NAMED]) or "nothing"
        more = f" and {len(listed) - _MODELS_NAMED} more" if len(listed) > _MODELS_NAMED else ""
        raise JudgeError(
            f"{place} does not list the model {self.model!r}. "
            f"It lists {self.fit_to_show(names)}{more}. Name one with --judge-model. {skip}"
        )

    async def _model_page(self, **query: str) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        page = await self._exchange("/models", None, query, _LARGEST_LISTING)
        entries = page.get("data", False)
        if not isinstance(entries, list | None):  # Ollama with no model sends null.
            raise Refusal("the reply is not a list of models", 200)
        named = [e for e in entries or () if isinstance(e, dict) and isinstance(e.get("id"), str)]
        return named, page

    async def _post(
        self, path: str, body: Mapping[str, object], optional: Mapping[str, str], request: Request
    ) -> dict[str, Any]:
        """`optional` maps each parameter that can be dropped to a pattern for its mention."""
        try:
            return await self._exchange(path, body, {}, _LARGEST_REPLY)
        except Refusal as refusal:
            if refused := refusal.blames(optional):
                self._refused.update(refused)
                raise CallFailed(str(refusal), Remedy.RESEND) from None
            raise classify(refusal, can_shorten=bool(request.sources)) from None

    async def _exchange(
        self, path: str, body: Mapping[str, object] | None, query: Mapping[str, str], largest: int
    ) -> dict[str, Any]:
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        received = bytearray()
        try:
            async with (
                # Redirects are not followed, so the key and the sources go to one address only.
                httpx.AsyncClient(verify=_tls(), timeout=None, trust_env=self._uses_proxy) as http,
                http.stream(
                    "GET" if body is None else "POST",
                    self._origin + self._path + path,
                    params=self._query.merge(query),
                    headers=headers | self._headers,
                    content=None if body is None else json.dumps(body),
                ) as response,
            ):
                async for chunk in response.aiter_bytes():
                    received += chunk
                    if len(received) > largest:
                        raise CallFailed(f"the reply ran past {largest:,} bytes", Remedy.RESAMPLE)
        except (httpx.HTTPError, OSError) as error:
            cause = self.fit_to_show(str(error) or type(error).__name__)
            unreachable = isinstance(error, httpx.ConnectError)
            problem = "cannot reach the server" if unreachable else "the connection failed"
            raise CallFailed(f"{problem} ({cause})", Remedy.WAIT) from None
        return self._read(response, received.decode("utf-8-sig", errors="replace"))

    def _read(self, response: httpx.Response, text: str) -> dict[str, Any]:
        status = response.status_code
        if 300 <= status < 400:
            target = self.fit_to_show(response.headers.get("location", "").partition("?")[0])
            raise Refusal(f"HTTP {status}: a redirect to {target}, which is not followed", status)
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            data = None
        error = error_in(data)
        if error is None and response.is_success:
            if isinstance(data, dict):
                return data
            raise Refusal("the server's reply is not a JSON object", status)
        error = error or (data if isinstance(data, dict) else {})
        said = self.fit_to_show(str(error.get("message") or error.get("detail") or text))
        label = "the server sent an error" if response.is_success else f"HTTP {status}"
        raise Refusal(f"{label}: {said}".rstrip(":. "), status, error or text, response.headers)


def dig(data: object, *path: str | int) -> Any:
    """The value at a path in JSON of unknown shape, or None."""
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def text_of(content: object) -> str:
    """A message's text, whether it is a string, a list of blocks or null."""
    if isinstance(content, list):
        return "".join(text_of(dig(b, "text")) for b in content if dig(b, "type") == "text")
    return content if isinstance(content, str) else ""


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _plain_name(model: str) -> str:
    return model.removeprefix("models/").removesuffix(":latest")


def _undated(model: str) -> str:
    return re.sub(r"-\d{8}$", "", model)


def _context_of(entry: dict[str, Any]) -> int | None:
    paths = (("max_model_len",), ("meta", "n_ctx"), ("context_length",), ("max_input_tokens",))
    sizes = (dig(entry, *path) for path in paths)
    return next((size for size in sizes if isinstance(size, int) and size > 0), None)
