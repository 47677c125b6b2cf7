"""Every check of the project. `uv run nox` runs the default ones and `uv run nox -l` lists all.

On other Pythons:  uv run nox -t tests --force-python 3.11 3.12 3.13
Pass pytest options after two dashes:  uv run nox -s across -- -k hook
"""

import re
import shutil
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import nox

nox.options.default_venv_backend = "uv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = True

ROOT = Path(__file__).parent
PACKAGES = sorted(path.parent.name for path in ROOT.glob("packages/*/pyproject.toml"))
PEERS = ["legal-rag-verifier==0.4.0", "opengate-grounding==0.1.0"]
FRAMEWORKS = [
    "anthropic==2.25.0",
    "haystack-ai==3.4.1",
    "langchain-core==1.9.7",
    "llama-index-core==0.14.26",
    "openai==3.76.1",
    "pydantic-ai-slim==2.85.0",
]
RAY = "ray[data]==2.61.0"
PINS = re.compile(r"^constraint-dependencies = \[.*?\]$", re.MULTILINE | re.DOTALL)


def sync(session: nox.Session, *selection: str) -> None:
    """Install built copies of our packages, and nothing that `selection` does not declare."""
    session.run_install(
        "uv",
        "sync",
        "--quiet",
        "--no-default-groups",
        "--no-editable",
        # Otherwise uv reuses a cached wheel after a source edit, and tests pass on old code.
        *(f"--reinstall-package={name}" for name in PACKAGES),
        f"--python={session.virtualenv.location}",
        *selection,
        env={"UV_PROJECT_ENVIRONMENT": session.virtualenv.location},
    )


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff, strict mypy and the import contracts."""
    sync(session, "--group=lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session(tags=["tests"])
@nox.parametrize("name", PACKAGES, ids=[name.rpartition("-")[2] for name in PACKAGES])
def package(session: nox.Session, name: str) -> None:
    """Test one package with only what it declares."""
    sync(session, f"--package={name}", "--group=test")
    session.run("pytest", f"packages/{name}/tests", *session.posargs)


@nox.session(default=False)
@nox.parametrize("name", PACKAGES, ids=[name.rpartition("-")[2] for name in PACKAGES])
def lowest(session: nox.Session, name: str) -> None:
    """Test one package on the lowest versions that it declares. Uses the package index."""
    declared = (ROOT / "packages" / name / "pyproject.toml").read_text(encoding="utf-8")
    ours = [f"packages/{each}" for each in PACKAGES if f'"{each}' in declared]
    # Without the root's settings, whose exact versions would decide instead.
    unpinned = ("--no-config", "--no-sources", "--reinstall", "--resolution=lowest-direct")
    session.install(*unpinned, *ours)
    session.install("pytest", "hypothesis")
    # The pooled scores are slow, and test the weights, not what a package builds on.
    slow = "--ignore-glob=*/test_pooled_scores.py"
    session.run("pytest", f"packages/{name}/tests", slow, *session.posargs)


@nox.session(tags=["tests"])
def across(session: nox.Session) -> None:
    """Test what crosses packages: the installed server and command."""
    sync(session, "--group=test")
    session.run("pytest", "tests", *session.posargs)


@nox.session(tags=["tests"])
def install(session: nox.Session) -> None:
    """Install from a git URL and from wheels, outside the checkout. Uses the package index."""
    sync(session, "--group=test")
    session.run("pytest", "-m", "install", "tests/test_install.py", *session.posargs)


@nox.session(default=False)
def browser(session: nox.Session) -> None:
    """Test the review page in Chromium, found on PATH or named by $CHROMIUM."""
    sync(session, "--group=test", "--group=browser")
    session.run("pytest", "-m", "browser", "tests/test_review_page.py", *session.posargs)


@nox.session(default=False)
def recipes(session: nox.Session) -> None:
    """Run docs/recipes.md against the real frameworks, with scripted models."""
    sync(session, "--group=test")
    session.install(*FRAMEWORKS)
    session.run("pytest", "-m", "recipes", "tests/test_recipes.py", *session.posargs)


@nox.session(default=False)
def ray(session: nox.Session) -> None:
    """Run the recipe of docs/many-answers.md on a local Ray cluster, against `batch`."""
    sync(session, "--group=test")
    # Ray gives its processes 30 seconds to start, which compiling can use up on a busy machine.
    session.install("--compile-bytecode", RAY)
    session.run("pytest", "-m", "ray", "tests/test_ray.py", *session.posargs)


@nox.session(default=False)
def throughput(session: nox.Session) -> None:
    """Measure rows a second under `batch` and Ray Data, for one and two workers."""
    sync(session, "--compile-bytecode")
    session.install("--compile-bytecode", RAY)
    session.run("python", "tests/benchmarks/many_answers.py", *session.posargs)


@nox.session(default=False)
def live(session: nox.Session) -> None:
    """Test the judge against the real endpoint named in the environment."""
    sync(session, "--group=test")
    session.run("pytest", "-m", "live", "tests/live", *session.posargs)


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Time the checker beside its two peers."""
    # Otherwise the time to import is mostly that of compiling, wherever bytecode is not written.
    sync(session, "--compile-bytecode")
    session.install("--compile-bytecode", *PEERS)
    session.run("python", "tests/benchmarks/run.py", *session.posargs)


@nox.session(default=False)
def accuracy(session: nox.Session) -> None:
    """Score the checker beside its two peers, on the labelled files named after two dashes."""
    sync(session)
    session.install(*PEERS)
    session.run("python", "tests/benchmarks/accuracy.py", *session.posargs)


@nox.session(default=False, venv_backend="none")
def pins(session: nox.Session) -> None:
    """Move the exact versions in pyproject.toml to the newest that resolve."""
    project = ROOT / "pyproject.toml"
    text = project.read_text(encoding="utf-8")
    # Resolved in a copy, so that a failure leaves the old pins in place.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        shutil.copytree(ROOT / "packages", copy / "packages")
        unpinned = PINS.sub("constraint-dependencies = []", text)
        (copy / "pyproject.toml").write_text(unpinned, encoding="utf-8")
        session.run("uv", "lock", "--quiet", f"--project={copy}", external=True)
        locked = tomllib.loads((copy / "uv.lock").read_text(encoding="utf-8"))["package"]
    lines = "".join(f'    "{pin(entry)}",\n' for entry in locked if "registry" in entry["source"])
    table = f"constraint-dependencies = [\n{lines}]"
    project.write_text(PINS.sub(lambda _: table, text), encoding="utf-8")


def pin(entry: dict[str, Any]) -> str:
    """A package that resolves differently on some Pythons has one pin for each."""
    markers = " or ".join(f"({marker})" for marker in entry.get("resolution-markers", []))
    return f"{entry['name']}=={entry['version']}" + (f"; {markers}" if markers else "")
