"""Time the checker beside its two peers, and print Markdown tables.

    uv run nox -s bench                                 everything
    uv run nox -s bench -- ragtruth_qa.jsonl            with a labelled corpus for the first row
    uv run python tests/benchmarks/run.py --only-ours --part bad --match table

Each case runs in a process of its own. To profile one:

    uv run python -m cProfile -s cumtime tests/benchmarks/measure.py answer-check bad digits both
"""

import argparse
import json
import math
import os
import platform
import signal
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import PackageNotFoundError, version
from operator import itemgetter
from pathlib import Path

from checkers import CHECKERS
from floors import STAGES
from measure import BAD_INPUTS

OURS, VERIFIER, OPENGATE = CHECKERS
PARTS = ["corpora", "dense", "tenfold", "second", "import", "floors", "bad"]
PLACES = ["answer", "source", "both", "question"]


@dataclass(frozen=True)
class Result:
    """A case that was stopped has its cap as `seconds`, and one that crashed has infinity."""

    seconds: float
    megabytes: float = math.inf
    first: float = math.nan
    verdicts: dict[str, int] = field(default_factory=dict)
    failure: str = ""

    def __str__(self):
        return self.failure or f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def duration(seconds):
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def run_once(cap, *arguments):
    command = [sys.executable, Path(__file__).with_name("measure.py"), *arguments]
    # The cap is in processor time too, and its signal ends a process that is stuck inside `re`.
    start_timer = partial(signal.setitimer, signal.ITIMER_PROF, cap)
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=start_timer)
    if done.returncode == -signal.SIGPROF:
        return Result(cap, failure=f"stopped at {cap:g} s")
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        reason = last_line.partition(":")[0] or f"exit {done.returncode}"
        return Result(math.inf, failure=f"crashed: {reason}")
    return Result(**json.loads(done.stdout))


@cache
def measure(cap, *arguments):
    """The median of three runs, or the one run of a case that is slow or fails."""
    first = run_once(cap, *arguments)
    if first.failure or first.seconds > 5:
        return first
    runs = [first, run_once(cap, *arguments), run_once(cap, *arguments)]
    return sorted(runs, key=lambda run: run.seconds)[1]


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_head(title, *columns):
    print(f"\n## {title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")


def outcome(ours, figure, met):
    return "**missed**" if ours.failure else f"{figure}: {'met' if met else '**missed**'}"


def against_verifier(results, factor):
    ours, peer = results[OURS], results.get(VERIFIER)
    if peer is None or math.isinf(peer.seconds):
        return "not compared"
    ratio = peer.seconds / ours.seconds
    figure = f"{'over ' if peer.failure else ''}{ratio:.1f}× as fast"
    return outcome(ours, figure, ratio >= factor)


def corpora(args):
    """Each one's name, its rows' name, and how many times as fast as the verifier we mean to be."""
    named = {path.stem: path for path in args.corpora}
    for name, rows in (named or {"Generated prose of RAGTruth's size": "ordinary"}).items():
        yield name, rows, 2.5 if name == "modern" else 1.5


def speed_rows(args):
    """Each row's work, its results by checker, its target and how that went."""

    def each(*case):
        return {name: measure(args.cap, name, *case) for name in args.checkers}

    if "corpora" in args.part:
        for name, rows, factor in corpora(args):
            results = each("corpus", rows)
            target = f"{factor}× as fast as {VERIFIER}"
            yield f"{name}, per answer", results, target, against_verifier(results, factor)
    if "dense" in args.part:
        results = each("dense")
        ours = results[OURS]
        memory = outcome(ours, f"{ours.megabytes:.0f} MB", ours.megabytes < 200)
        work, target = "20,000 × 200,000 characters, dense in figures", "20× as fast; under 200 MB"
        yield work, results, target, f"{against_verifier(results, 20)}; {memory}"
    if "tenfold" in args.part:
        ours, base = measure(args.cap, OURS, "dense", "10"), measure(args.cap, OURS, "dense")
        time, memory = ours.seconds / base.seconds, ours.megabytes / base.megabytes
        figure = f"{time:.1f}× the time, {memory:.1f}× the memory"
        met = not base.failure and time <= 12 and ours.megabytes < 500
        target = "at most 12× the time; under 500 MB"
        yield "Ten times the sources", {OURS: ours}, target, outcome(ours, figure, met)
    if "second" in args.part:
        ours = measure(args.cap, OURS, "second_answer")
        figure = ours.failure or f"the first took {duration(ours.first)} with the index"
        yield "A second answer on one `Checker`", {OURS: ours}, "no second index", figure
    if "import" in args.part:
        results, went = each("first_check"), "not compared"
        if peer := results.get(VERIFIER):
            times = results[OURS].seconds / peer.seconds
            went = outcome(results[OURS], f"{times:.1f}× its time", times <= 3)
        target = f"at most 3× the time of {VERIFIER}"
        yield "Import and a first check", results, target, went


def print_speed(args):
    print_head("Speed", "Work", *args.checkers, "Target", "Result")
    for work, results, target, went in speed_rows(args):
        print_row(work, *(results.get(name, "") for name in args.checkers), target, went)
    if "dense" in args.part:
        print("\nOne sentence in five of the dense answer is wrong. The verdicts on it:\n")
        for name in args.checkers:
            verdicts = sorted(measure(args.cap, name, "dense").verdicts.items())
            print(f"- {name}: {', '.join(f'{n} {status}' for status, n in verdicts) or 'none'}")


def print_floors(args):
    """What a target allows, beside the stages that no check can do without."""
    print_head("Floors", "Work", "The target allows", "Reading alone", "Reading and aligning")
    cases = [(name, rows, ("corpus", rows), factor) for name, rows, factor in corpora(args)]
    for name, rows, case, factor in [*cases, ("Dense", "dense", ("dense",), 20)]:
        stages = (run_once(3 * args.cap, OURS, "floor", stage, rows) for stage in STAGES)
        allowed = measure(args.cap, VERIFIER, *case).seconds / factor
        print_row(name, duration(allowed), *(e.failure or duration(e.seconds) for e in stages))
    allowed = duration(3 * measure(args.cap, VERIFIER, "first_check").seconds)
    needed = duration(measure(args.cap, OURS, "floor", "importing").seconds)
    print(f"\nImport and a first check may take {allowed}. pydantic and one model take {needed}.")


def against_dense(args, base, name, place):
    """A bad input's multiple of the dense case, and its run.

    A machine's speed drifts, so a slow case is run three more times, each beside the dense case,
    and the median pair stands.
    """
    run = partial(run_once, args.bad_cap, OURS, "bad", name, place)
    first = run()
    if first.failure or first.seconds < 2 * base.seconds:
        return first.seconds / base.seconds, first
    pairs = [(run_once(args.cap, OURS, "dense"), run()) for _ in range(3)]
    multiples = [(bad.seconds / dense.seconds, bad) for dense, bad in pairs]
    return sorted(multiples, key=itemgetter(0))[1]


def print_bad_input(args):
    base = measure(args.cap, OURS, "dense")
    if base.failure:
        sys.exit(f"The dense case, which bad input is compared with, {base.failure}.")
    peers = args.checkers[1:]
    title = f"Bad input, as multiples of the dense case ({base}); the target is at most 3"
    columns = [*(f"As {place}" for place in PLACES), "Peak", *(f"{p}, as both" for p in peers)]
    print_head(title, "Input", *columns)
    results = {}
    for name in args.inputs:
        row = {(name, place): against_dense(args, base, name, place) for place in PLACES}
        results |= row
        multiples = (run.failure or f"{multiple:.2f}" for multiple, run in row.values())
        peaks = [run.megabytes for _, run in row.values() if not run.failure]
        theirs = (run_once(args.bad_cap, peer, "bad", name, "both") for peer in peers)
        print_row(name, *multiples, f"{max(peaks):.0f} MB" if peaks else "", *theirs)
    (name, place), (most, worst) = max(results.items(), key=lambda item: item[1][0])
    missed = sum(bool(run.failure) or multiple > 3 for multiple, run in results.values())
    multiple = "" if worst.failure else f", {most:.2f}× the dense case"
    print(f"\nSlowest: {name}, as {place} ({worst}{multiple}).")
    print(f"{missed} of {len(results)} cases miss the target.")


def read_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("corpora", nargs="*", type=Path, help="JSON Lines with answer, sources and question")
    add("--part", action="append", choices=PARTS, help="run only this; may be repeated")
    add("--only-ours", action="store_true", help="leave out the peers")
    add("--match", default="", help="only the bad inputs whose name contains this")
    add("--cap", type=float, default=120, help="seconds until a speed case is stopped (120)")
    add("--bad-cap", type=float, default=20, help="the same for a bad input (20)")
    args = parser.parse_args()
    args.part = args.part or PARTS
    args.checkers = [OURS] if args.only_ours else list(CHECKERS)
    args.inputs = [name for name in BAD_INPUTS if args.match in name]
    if not args.inputs:
        parser.error(f"no bad input matches; they are: {'; '.join(BAD_INPUTS)}")
    if missing := [path for path in args.corpora if not path.is_file()]:
        parser.error(f"there is no file {missing[0]}")
    try:
        args.peers = [f"{name} {version(name)}" for name in args.checkers[1:]]
    except PackageNotFoundError as error:
        parser.error(f"{error.name} is not installed; use `nox -s bench`, or pass --only-ours")
    return args


def main():
    args = read_arguments()
    machine = f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"
    print(f"Processor time and peak memory. {'; '.join([machine, *args.peers])}.")
    if set(args.part) - {"bad", "floors"}:
        print_speed(args)
    if "floors" in args.part and not args.only_ours:
        print_floors(args)
    if "bad" in args.part:
        print_bad_input(args)


if __name__ == "__main__":
    main()
