"""Runs the script of docs/many-answers.md on a Ray cluster of its own, on loopback."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "many-answers.md"
START = (
    "import ray; ray.init(address='local', num_cpus={}, include_dashboard=False, _temp_dir={!r})\n"
)


def run_recipe(kind, logs, reports, workers):
    script = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    with tempfile.TemporaryDirectory() as home:
        # Without this file Ray asks the clouds' metadata services where it runs.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        settings = {
            "HOME": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Loopback only, on Linux too.
            "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # Workers use this environment as it is.
        }
        return subprocess.run(
            [sys.executable, "-c", START.format(workers, home) + script, kind, logs, reports],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=3600,
        )
