"""docs/recipes.md, and the frameworks' own objects as sources and messages."""

import runpy
from pathlib import Path

import pytest

from answer_check_core import Checker, Source, read_messages

pytestmark = [pytest.mark.recipes, pytest.mark.filterwarnings("ignore::DeprecationWarning")]

DOCS = runpy.run_path(str(Path(__file__).with_name("test_docs.py")))
RECIPES = (DOCS["ROOT"] / "docs/recipes.md").read_text(encoding="utf-8").split("\n## ")[1:]
RIGHT, WRONG = "The Pro plan costs $20 a month.", "The Pro plan costs $25 a month."
READ = Source(f"{RIGHT}\n\nauthor: Dana", "a.pdf", "KB-7")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition("\n")[0])
def test_a_recipe_runs(recipe, tmp_path):
    assert DOCS["examples"](recipe)
    DOCS["run_examples"](recipe, tmp_path)


def assert_read(*documents):
    for document in documents:
        assert Checker(document).sources == Checker([document]).sources == (READ,)


def assert_conversation(*forms):
    for messages in forms:
        conversation = read_messages(messages)
        assert (conversation.answer, conversation.question) == (WRONG, "How much?")
        assert conversation.sources == [Source(RIGHT, "prices: Pro")]


def test_langchain():
    from langchain_core import messages as m
    from langchain_core.documents import Document
    from langchain_core.load import dumpd

    document = Document(RIGHT, id="KB-7", metadata={"source": "a.pdf", "author": "Dana"})
    assert_read(document, document.model_dump(), dumpd(document))
    result = m.ToolMessage(RIGHT, tool_call_id="1", name="prices")
    assert Checker(result).sources == (Source(RIGHT, "prices"),)
    call = m.AIMessage("", tool_calls=[{"id": "1", "name": "prices", "args": {"plan": "Pro"}}])
    said = [m.HumanMessage("How much?"), call, result, m.AIMessage(WRONG)]
    assert_conversation(
        said, m.messages_to_dict(said), dumpd(said), m.convert_to_openai_messages(said)
    )


def test_llamaindex():
    from llama_index.core.schema import Document, NodeWithScore, TextNode

    given = {
        "id_": "KB-7",
        "text": RIGHT,
        "metadata": {"file_name": "a.pdf", "author": "Dana", "file_size": 25},
        "excluded_llm_metadata_keys": ["file_name", "file_size"],
        "embedding": [0.25],
    }
    nodes = [TextNode(**given), Document(**given), NodeWithScore(node=TextNode(**given), score=1)]
    assert_read(*nodes, *(node.model_dump() for node in nodes))


def test_haystack(monkeypatch):
    monkeypatch.setenv("HAYSTACK_TELEMETRY_ENABLED", "False")
    from haystack import Document

    meta = {"file_path": "a.pdf", "author": "Dana"}
    document = Document(id="KB-7", content=RIGHT, meta=meta, score=0.25, embedding=[0.25])
    assert_read(document, document.to_dict(), document.to_dict(flatten=False))


def test_openai():
    from openai.types import responses as r
    from openai.types.chat import ChatCompletionMessage as Message

    asked = {"role": "user", "content": "How much?"}
    function = {"name": "prices", "arguments": '{"plan": "Pro"}'}
    call = {"id": "1", "type": "function", "function": function}
    text = r.ResponseOutputText(type="output_text", text=WRONG, annotations=[])
    assert_conversation(
        [
            asked,
            Message(role="assistant", tool_calls=[call]),
            {"role": "tool", "tool_call_id": "1", "content": RIGHT},
            Message(role="assistant", content=WRONG),
        ],
        [
            asked,
            r.ResponseFunctionToolCall(type="function_call", call_id="1", **function),
            {"type": "function_call_output", "call_id": "1", "output": RIGHT},
            r.ResponseOutputMessage(
                id="2", type="message", role="assistant", status="completed", content=[text]
            ),
        ],
    )


def test_anthropic():
    from anthropic.types import TextBlock, ToolUseBlock

    call = ToolUseBlock(type="tool_use", id="1", name="prices", input={"plan": "Pro"})
    result = {"type": "tool_result", "tool_use_id": "1", "content": RIGHT}
    assert_conversation(
        [
            {"role": "user", "content": "How much?"},
            {"role": "assistant", "content": [call]},
            {"role": "user", "content": [result]},
            {"role": "assistant", "content": [TextBlock(type="text", text=WRONG)]},
        ]
    )
