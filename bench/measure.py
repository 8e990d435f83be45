"""What every comparison shares: running programs, timing them and printing the rows."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SHADER_NAME = re.compile(r"\.(vert|tesc|tese|geom|frag|comp)(\.glsl)?$")
REPETITIONS = 7
# Google Benchmark's. `make_quick` changes them.
TIMING_FLAGS = [f"--benchmark_repetitions={REPETITIONS}", "--benchmark_enable_random_interleaving=true"]


@dataclass
class Row:
    """One figure for sheen, and the rival's where it has one. Less is better."""

    what: str
    unit: str
    ours: float
    rival: str = ""
    theirs: float = 0.0


def run(command: list[str], standard_input: str = "") -> str:
    result = subprocess.run(command, input=standard_input, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{shlex.join(command)} ended with status {result.returncode}:\n{result.stderr}")
    return result.stdout


def listing(paths: list[Path]) -> str:
    return "".join(f"{path}\n" for path in paths)


def make_quick() -> None:
    TIMING_FLAGS[:] = ["--benchmark_repetitions=2", "--benchmark_min_time=0.01"]


def google_benchmark(command: list[str], standard_input: str) -> dict[str, dict[str, Any]]:
    """The median of each benchmark, by name. The repetitions of all of them are shuffled together."""
    entries = json.loads(run([*command, *TIMING_FLAGS, "--benchmark_format=json"], standard_input))["benchmarks"]
    for entry in entries:
        if entry.get("error_occurred"):
            sys.exit(f"{entry['name']}: {entry['error_message']}")
    return {entry["run_name"]: entry for entry in entries if entry.get("aggregate_name") == "median"}


def microseconds_each(median: dict[str, Any], count: int) -> float:
    """Of one of the `count` jobs that an iteration does."""
    return float(median["cpu_time"]) / 1000 / count


def process_seconds(command: list[str], runs: int) -> float:
    """The mean wall-clock time of a whole process."""
    with tempfile.NamedTemporaryFile() as report:
        run(["hyperfine", "--shell=none", f"--runs={runs}", "--export-json", report.name, shlex.join(command)])
        return float(json.loads(Path(report.name).read_text())["results"][0]["mean"])


def peak_megabytes(command: list[str]) -> float:
    """Through GNU time, because a child of this script would inherit Python's own peak."""
    with tempfile.NamedTemporaryFile() as report:
        run(["time", "--format=%M", "--output", report.name, *command])
        return int(Path(report.name).read_text()) * 1024 / 1e6


def print_rows(rows: list[Row]) -> None:
    for row in rows:
        line = f"  {row.what:<48}{row.ours:>9.2f} {row.unit:<3}"
        if row.rival:
            line += f"{row.rival:>13}{row.theirs:>10.2f} {row.unit:<3}{row.theirs / row.ours:>8.1f}x"
        print(line.rstrip(), flush=True)
