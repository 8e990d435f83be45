#!/usr/bin/env python3
"""Runs the file tests: gives each shader or assembly under tests/files to sheen, and compares what it printed and its
exit status with NAME.expected. "File tests" in docs/testing.md has the lines that a test may hold, and its judges.

Without a filter it also checks that each diagnostic in src/ is declared once and is triggered by some test.
"""

import argparse
import collections
import difflib
import functools
import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from file_tests.assembly import run_assembly_test
from file_tests.common import Failed, Skipped, as_text
from file_tests.shaders import run_shader_test
from judges import ROOT

FILES = ROOT / "tests" / "files"
NOT_TESTS = {".expected", ".glsl", ".h"}
DECLARATION = re.compile(r'\b(?:Error|Warning|Lint)\s+\w+\s*(?:=\s*)?\{\s*"([^"]+)"')
FAMILY = re.compile(r'^SHEEN_\w+_RULES\([^")]*"([^"]+)"', re.MULTILINE)


@dataclass
class Outcome:
    name: str
    verdict: str
    detail: str = ""


def compare(test: Path, transcript: str, update: bool) -> None:
    path = test.with_name(test.name + ".expected")
    expected = as_text(path.read_bytes()) if path.exists() else ""
    if transcript == expected:
        return
    if update:
        path.write_bytes(transcript.encode())
        print(f"updated {path.relative_to(ROOT)}")
        return
    difference = difflib.unified_diff(expected.splitlines(), transcript.splitlines(), "expected", "actual", lineterm="")
    raise Failed("\n".join(list(difference)[:60]))


def run_test(sheen: Path, update: bool, test: Path) -> Outcome:
    name = str(test.relative_to(FILES))
    expect = functools.partial(compare, test, update=update)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            if test.suffix == ".spvasm":
                run_assembly_test(sheen, test, test.relative_to(FILES).parts[0], Path(scratch), expect)
            else:
                run_shader_test(sheen, test, Path(scratch), expect)
    except Failed as failure:
        return Outcome(name, "failed", str(failure))
    except Skipped as reason:
        return Outcome(name, "skipped", str(reason))
    return Outcome(name, "passed")


def check_diagnostics() -> Outcome:
    places = collections.defaultdict(list)
    for path in sorted((ROOT / "src").rglob("*")):
        if path.is_file():
            code = re.sub(r"^\s*//.*", "", as_text(path.read_bytes()), flags=re.MULTILINE)
            for name in [*DECLARATION.findall(code), *set(FAMILY.findall(code))]:
                places[name].append(str(path.relative_to(ROOT)))
    printed = "\n".join(as_text(path.read_bytes()) for path in FILES.rglob("*.expected"))
    triggered = set(re.findall(r"(?:error|warning): .* \[([\w-]+)\]$", printed, re.MULTILINE))
    # Those that no verb can give are expected by the API's tests, as "[name]".
    for path in (ROOT / "tests" / "api").glob("*.cpp"):
        triggered.update(re.findall(r'"\[([\w-]+)\]"', path.read_text()))
    faults = [f"'{name}' is declared twice: {', '.join(paths)}" for name, paths in places.items() if len(paths) > 1]
    faults += [f"no test triggers '{name}' ({paths[0]})" for name, paths in places.items() if name not in triggered]
    if not places:
        faults.append("no declaration of a diagnostic was found")
    orphans = (path for path in FILES.rglob("*.expected") if not path.with_suffix("").exists())
    faults += [f"{path.relative_to(ROOT)} has no test" for path in orphans]
    return Outcome("diagnostics", "failed" if faults else "passed", "\n".join(faults))


def find_tests(filters: list[str]) -> list[Path]:
    files = (path for path in FILES.rglob("*") if path.is_file() and not path.name.startswith("."))
    tests = sorted(path for path in files if path.suffix not in NOT_TESTS)
    return [test for test in tests if not filters or any(text in str(test.relative_to(ROOT)) for text in filters)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filters", nargs="*", metavar="FILTER", help="only the tests whose path contains this")
    parser.add_argument("--sheen", type=Path, default=ROOT / "build" / "sheen", help="the binary to test")
    parser.add_argument("--update", action="store_true", help="rewrite the expected files that differ")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    tests = find_tests(options.filters)
    if not tests:
        sys.exit("no test matches")
    if not options.sheen.is_file():
        sys.exit(f"there is no sheen binary at {options.sheen}")

    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(functools.partial(run_test, options.sheen.resolve(), options.update), tests))
    if not options.filters:
        outcomes.append(check_diagnostics())
    for outcome in outcomes:
        if outcome.verdict != "passed":
            print(f"{outcome.verdict.upper()}: {outcome.name}\n{outcome.detail}\n")
    counts = collections.Counter(outcome.verdict for outcome in outcomes)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
