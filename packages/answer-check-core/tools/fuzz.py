"""Fuzz `check()` for crashes, hangs and unsound reports. From the repository's root:

    uv run --with atheris python packages/answer-check-core/tools/fuzz.py WORK -max_total_time=300

WORK is a folder, which keeps the corpus between runs; other arguments go to libFuzzer. The first
input to fail in each place is saved in WORK/failures. Mend the cause, then add the input to
tests/test_fuzz_findings.py. libFuzzer stops at a hang, and saves that input there too.
"""

import json
import random
import runpy
import sys
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["answer_check_core"]):
    from answer_check_core import InputError, check

TESTS = Path(__file__).parents[1] / "tests"
BAD_INPUTS = runpy.run_path(str(TESTS / "bad_inputs.py"))["BAD_INPUTS"]
FRAGMENTS = runpy.run_path(str(TESTS / "strategies.py"))["FRAGMENTS"]
assert_sound = runpy.run_path(str(TESTS / "soundness.py"))["assert_sound"]

# An input is UTF-8: the answer, the source and the question, with this between them.
SEPARATOR = "\x1e"
EXAMPLES = [
    ("Pro costs $25 a month [1]. You may cancel.", "Pro costs $20 a month. You must not cancel."),
    ("Sales rose 25%: (50 - 40) / 40 = 25%.", "| $m | 2023 | 2024 |\n|-|-|-|\n| Sales | 40 | 50 |"),
    ("| Plan | Seats |\n|-|-|\n| Team | 5 |", "plan;seats;price\nTeam;8;1,50\nPro;5;2,75"),
    (
        "It has WiFi and opens at 9 am on Monday.",
        '{"wifi": false, "hours": {"Monday": "8:0-17:0"}}',
    ),
    ("The total is $12 for 3 items.", '{"total_cents": 1250, "currency": "USD", "items": [1, 2]}'),
    ("Under s. 4(2) of the Rent Act 1977, pay in 2 weeks.", "4. Rent\n(2) Pay within 14 days."),
    ("It is due on 3 May 2025, 30 days later.", "Sent: 2025-04-03T10:00Z", "When is it due?"),
    ('Ann Lee said "use `--force` in v1.2".', "<p>Anne Lee said: use --force in v1.3.</p>"),
    ("The average dose is 1.5 g, half of 3 g.", "Doses are 1,000 mg and 2,000 mg.", "What ratio?"),
]


def encode(text):
    return text.encode("utf-8", "surrogatepass")


def decode(data):
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "ignore")


def mutate(data, most, seed):
    """Half of the changes insert a piece that a reader knows, which bytes alone seldom spell."""
    rng = random.Random(seed)
    if rng.random() < 0.5:
        return atheris.Mutate(data, most)
    text = decode(data)
    start = rng.randint(0, len(text))
    piece = rng.choice(["{}", " {} "]).format(rng.choice(FRAGMENTS))
    return encode(text[:start] + piece + text[start + rng.choice([0, 0, 1, 4]) :])[:most]


def try_input(data, failures):
    answer, source, question, *_ = [*decode(data).split(SEPARATOR), "", ""]
    source = source or answer
    try:
        report = check(answer, source, question=question, strict=True)
        assert_sound(report, answer, [source], question)
    except InputError:
        return
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        path = failures / f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}.txt"
        if not path.exists():
            path.write_text(f"{json.dumps([answer, source, question])}\n{traceback.format_exc()}")
            print(f"Failure saved as {path}", file=sys.stderr)


def main():
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    corpus, failures = (Path(sys.argv[1], name) for name in ("corpus", "failures"))
    for folder in (corpus, failures):
        folder.mkdir(parents=True, exist_ok=True)
    seeds = [*map(SEPARATOR.join, EXAMPLES), *(make(120) for make in BAD_INPUTS.values())]
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(encode(seed))
    flags = ["-max_len=400", "-timeout=60", f"-artifact_prefix={failures}/", *sys.argv[2:]]
    atheris.Setup(
        [sys.argv[0], *flags, str(corpus)],
        lambda data: try_input(data, failures),
        custom_mutator=mutate,
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
