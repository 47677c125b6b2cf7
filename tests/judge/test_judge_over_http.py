"""Cancelling a judged call to the installed server over HTTP."""

import anyio
import pytest
from mcp import Client

pytestmark = pytest.mark.anyio


@pytest.fixture
def url(serving, model):
    with serving("--judge-url", model.url, "--judge-model", "judge") as url:
        yield url


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_cancelling_stops_that_clients_call_and_no_other(url, model, mode):
    def script(call):
        if "care" in call.statement:
            return model.Reply(stalls=True)
        assert model.hung_up.wait(20)
        return {"label": "supported", "passage": 1}

    async def check(client, answer):
        result = await client.call_tool("check_answer", {"answer": answer, "sources": ["Hello."]})
        supported.append(result.structured_content["supported"])

    model.script, supported = script, []
    # The two clients number their requests alike.
    async with (
        Client(url, mode=mode) as leaving,
        Client(url, mode=mode) as staying,
        anyio.create_task_group() as kept,
    ):
        kept.start_soon(check, staying, "We listen.")
        async with anyio.create_task_group() as cancelled:
            cancelled.start_soon(check, leaving, "We care.")
            with anyio.fail_after(20):
                while len(model.calls) < 2:
                    await anyio.sleep(0.01)
            cancelled.cancel_scope.cancel()
        assert await anyio.to_thread.run_sync(model.hung_up.wait, 20)
    assert (supported, len(model.calls)) == ([1], 2)
