"""Counts the tokens that a recheck and the tool definitions cost an agent.

    uv run --with tokenizers==0.22.2 python tests/benchmarks/tokens.py CASES.jsonl [SERVER...]

Each answer is checked against its own sources, filled up to 20,000 characters with those of the
cases after it. A call costs the JSON of its arguments plus that of its result. SERVER is the
command to measure, so another version can be set beside this one.
"""

import json
import statistics
import sys
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters
from tokenizers import Tokenizer

SOURCE_CHARS = 20_000
CASES = 60
TOKENIZER = Tokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")


def tokens(*values):
    return len(TOKENIZER.encode(json.dumps(values, ensure_ascii=False, separators=(",", ":"))).ids)


def calls(path):
    cases = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    for at in range(0, len(cases), max(len(cases) // CASES, 1))[:CASES]:
        texts = (source["text"] for case in cases[at:] + cases[:at] for source in case["sources"])
        sources, room = [], SOURCE_CHARS
        for text in dict.fromkeys(texts):
            sources.append({"text": text[:room]})
            if (room := room - len(text)) <= 0:
                break
        yield {"answer": cases[at]["answer"], "question": cases[at]["question"] or ""}, sources


async def main(path, *server):
    command, *words = server or ["answer-check-mcp"]
    launch = StdioServerParameters(command=command, args=[*words, "--max-sources", "200"])
    costs = {"sources sent again": [], "sources_id and brief": []}
    async with Client(launch) as client:
        tools = (await client.list_tools()).tools
        whole = tokens(*(tool.model_dump(by_alias=True, exclude_none=True) for tool in tools))
        shown = tokens(*([tool.name, tool.description, tool.input_schema] for tool in tools))
        print(f"Tool definitions: {whole:,} tokens, {shown:,} without output schemas and hints")
        for draft, sources in calls(path):
            arguments = draft | {"sources": sources}
            report = (await client.call_tool("check_answer", arguments)).structured_content
            costs["sources sent again"].append(tokens(arguments, report))
            if "sources_id" in report:
                arguments = draft | {"sources_id": report["sources_id"], "brief": True}
                report = (await client.call_tool("check_answer", arguments)).structured_content
                costs["sources_id and brief"].append(tokens(arguments, report))
    for name, each in costs.items():
        if each:
            print(f"Recheck, {name}: mean {statistics.mean(each):,.0f}, most {max(each):,}")


if __name__ == "__main__":
    anyio.run(main, *sys.argv[1:])
