"""Puts questions to a model, within one check's limits on calls, concurrency and time."""

from __future__ import annotations

import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

import anyio
import anyio.to_thread

from ._client import Client, Reply, Request
from ._errors import CallFailed, Remedy
from ._passages import Excerpt, Passages
from ._prompts import Prompt
from ._tokens import most_tokens

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], Awaitable[None]]

_CACHEABLE_TOKENS = 1200
_SMALLEST_SHARE_TOKENS = 2048
_WARM_UP_SECONDS = 3.0
_FIRST_BACKOFF_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 60.0
_MOST_ADAPTATIONS = 8
_NO_SOURCES = Excerpt("", {}, is_whole=True, tokens=0)


@dataclass(frozen=True, slots=True)
class Question(Generic[T]):
    name: str
    text: str
    about: Sequence[str]
    """What to pick passages for, if the sources do not fit."""
    read: Callable[[Reply, Excerpt], T]
    draw: int = 0


@dataclass(frozen=True, slots=True)
class Answered(Generic[T]):
    value: T
    saw_all_sources: bool


@dataclass(frozen=True, slots=True)
class Unanswered:
    cause: str
    failed: bool
    """False if the question was never sent."""
    is_capped: bool = False


class Calls(Generic[T]):
    """The calls of one check. What one call learns about the server, the later ones use."""

    def __init__(self, client: Client, prompt: Prompt, passages: Passages | None = None) -> None:
        self.made = 0
        self._client = client
        self._prompt = prompt
        self._passages = passages
        self._reply_tokens = client.settings.max_tokens or prompt.reply_tokens
        self._prompt_tokens = math.inf
        self._context_tokens: int | None = None
        self._not_before = self._deadline = -math.inf
        self._stopped_by: str | None = None
        self._outcomes: dict[str, Answered[T] | Unanswered] = {}
        self._asked = self._settled = 0
        self._turn = anyio.Lock()
        if client.context_tokens:
            self._fit_context(client.context_tokens)

    async def ask(
        self,
        questions: Sequence[Question[T]],
        time_limit: float | None = None,
        progress: Progress | None = None,
    ) -> list[Answered[T] | Unanswered]:
        """Ask in the order given. Every question gets an outcome, however the calls end."""
        self._deadline = anyio.current_time() + (math.inf if time_limit is None else time_limit)
        self._asked = len(questions)
        waiting = iter(questions)
        first_is_back = anyio.Event()

        async def work(queue: Iterator[Question[T]]) -> None:
            for question in queue:
                await self._settle(question)
                first_is_back.set()
                self._settled += 1
                if progress:
                    await progress(self._settled, len(questions))

        with anyio.CancelScope(deadline=self._deadline):
            if progress and questions:
                await progress(0, len(questions))
            async with anyio.create_task_group() as workers:
                workers.start_soon(work, waiting)
                if len(questions) > 1 and self._is_cacheable():
                    # Calls sent together would each pay to read the sources.
                    with anyio.move_on_after(_WARM_UP_SECONDS):
                        await first_is_back.wait()
                for _ in range(min(self._client.settings.concurrency, len(questions)) - 1):
                    workers.start_soon(work, waiting)
        too_late = Unanswered("judge time limit reached", failed=False)
        return [self._outcomes.get(question.name, too_late) for question in questions]

    async def _settle(self, question: Question[T]) -> None:
        tries = adaptations = redraws = 0
        while self._may_call(question):
            while (pause := self._not_before - anyio.current_time()) > 0:
                await anyio.sleep(pause)
            request = None
            try:
                # Ranking passages is slow, and turns keep the cap going to questions in order.
                async with self._turn:
                    if not self._may_call(question):
                        return
                    excerpt = await anyio.to_thread.run_sync(
                        self._excerpt, question, abandon_on_cancel=True
                    )
                request = self._request(question, excerpt, redraws)
                # This stands if the time limit cancels the call.
                self._fail(question, "no reply within the check's time limit")
                value = question.read(await self._call(request), excerpt)
            except CallFailed as failure:
                if failure.remedy is Remedy.LONGER_REPLY and self._client.settings.max_tokens:
                    self._fail(question, f"{failure}, with max_tokens set to {self._reply_tokens}")
                    return
                self._fail(question, str(failure))
                if failure.remedy in (Remedy.RESEND, Remedy.SHORTER_PROMPT):
                    adaptations += 1
                else:
                    tries += 1
                redraws += failure.remedy is Remedy.RESAMPLE
                if request is None or not self._learn(failure, request):
                    return
                if tries >= self._client.attempts or adaptations > _MOST_ADAPTATIONS:
                    return
                if failure.remedy is Remedy.WAIT and failure.retry_after is None:
                    await anyio.sleep(_FIRST_BACKOFF_SECONDS * 2 ** (tries - 1))
            else:
                self._outcomes[question.name] = Answered(value, excerpt.is_whole)
                return

    def _may_call(self, question: Question[T]) -> bool:
        cap = self._client.settings.max_calls
        if self._stopped_by:
            cause = f"judge stopped ({self._stopped_by})"
        elif self.made >= cap:
            cause = f"judge cap of {cap} calls reached"
        else:
            return True
        unsent = Unanswered(cause, failed=False, is_capped=not self._stopped_by)
        self._outcomes.setdefault(question.name, unsent)
        return False

    def _fail(self, question: Question[T], cause: str) -> None:
        self._outcomes[question.name] = Unanswered(cause, failed=True)

    async def _call(self, request: Request) -> Reply:
        self.made += 1
        timeout = self._client.settings.timeout
        with anyio.move_on_after(timeout):
            return await self._client.complete(request)
        raise CallFailed(f"timed out after {timeout:g} seconds", Remedy.WAIT)

    def _learn(self, failure: CallFailed, request: Request) -> bool:
        """Adjust later calls to a failure, and say whether another try could help."""
        if failure.remedy is Remedy.STOP:
            self._stopped_by = str(failure)
        elif failure.remedy is Remedy.LONGER_REPLY:
            longer = min(request.max_tokens, self._prompt.reply_tokens * 2) * 4
            self._reply_tokens = max(self._reply_tokens, longer)
        elif failure.remedy is Remedy.SHORTER_PROMPT:
            room = failure.context_tokens
            if limit := failure.tokens_a_minute:
                # A call that used it all would leave the others a minute to wait.
                room = min(limit, max(limit // self._asked, _SMALLEST_SHARE_TOKENS))
            if room:
                self._fit_context(room)
            self._prompt_tokens = min(self._prompt_tokens, request.tokens * (0.7 if room else 0.4))
        elif failure.retry_after is not None:
            # A rate limit is the server's, so every call waits.
            resume = anyio.current_time() + failure.retry_after
            if resume >= self._deadline or failure.retry_after > _LONGEST_WAIT_SECONDS:
                self._stopped_by = str(failure)
                return False
            self._not_before = max(self._not_before, resume)
        return failure.remedy not in (Remedy.NONE, Remedy.STOP)

    def _fit_context(self, tokens: int) -> None:
        self._context_tokens = tokens
        for_prompt = tokens - min(self._reply_tokens, tokens // 4)
        self._prompt_tokens = min(self._prompt_tokens, for_prompt)

    def _is_cacheable(self) -> bool:
        if self._passages is None or self._client.mode != "api":
            return False
        return self._passages.whole.tokens > _CACHEABLE_TOKENS

    def _excerpt(self, question: Question[T]) -> Excerpt:
        if self._passages is None:
            return _NO_SOURCES
        fixed = most_tokens(self._prompt.system + question.text + self._prompt.task)
        return self._passages.within(self._prompt_tokens - fixed, question.about)

    def _request(self, question: Question[T], excerpt: Excerpt, redraws: int) -> Request:
        text = question.text + self._prompt.task
        max_tokens = self._reply_tokens
        if self._context_tokens:
            # Some servers refuse a request whose prompt and longest reply exceed the context.
            used = most_tokens(self._prompt.system + text) + excerpt.tokens
            spare = max(self._context_tokens - used, self._context_tokens // 4)
            max_tokens = min(max_tokens, spare)
        draw = question.draw * self._client.attempts + redraws
        return Request(question.name, self._prompt, excerpt.text, text, max_tokens, draw)
