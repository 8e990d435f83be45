#!/usr/bin/env python3
"""Runs a build's tests through CTest, says why any were skipped, and closes with a count.
Where the variable CI is set, a skipped test fails the run."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from judges import find_program


def run_ctest(build: Path, jobs: int) -> tuple[int, list[ElementTree.Element]]:
    environment = dict(os.environ)
    if validator := find_program("spirv-val"):
        environment["SHEEN_SPIRV_VAL"] = validator
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.xml"
        command = ["ctest", "--test-dir", str(build), "--parallel", str(jobs), "--output-junit", str(report)]
        command += ["--output-on-failure", "--no-tests=error", "--progress"]
        status = subprocess.run(command, env=environment, check=False).returncode
        return status, ElementTree.parse(report).findall("testcase") if report.exists() else []


def was_skipped(case: ElementTree.Element) -> bool:
    """CTest also files a test whose program is missing under 'skipped'; that is a failure."""
    return case.get("status") == "disabled" or any("SKIP_" in mark.get("message", "") for mark in case.iter("skipped"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    status, cases = run_ctest(options.build, options.jobs)
    passed = [case for case in cases if case.get("status") == "run"]
    skipped = [case for case in cases if was_skipped(case)]
    for case in skipped:
        print(f"\n{case.get('name')} was skipped:\n{case.findtext('system-out', '').strip()}")
    is_skip_forbidden = bool(skipped and os.environ.get("CI"))
    if is_skip_forbidden:
        print("\nCI allows no skipped test.")
    print(f"{len(passed)} passed, {len(cases) - len(passed) - len(skipped)} failed, {len(skipped)} skipped")
    return 1 if status != 0 or is_skip_forbidden else 0


if __name__ == "__main__":
    sys.exit(main())
