#!/usr/bin/env python3
"""Runs the file tests: compiles each shader under tests/files, and compares what sheen printed and its exit status
with NAME.expected. Every module goes through spirv-val. Files named *.glsl or *.h are includes, not tests.

A test may hold these lines:

  // FLAGS: --target-env=vulkan1.3   flags for `sheen compile`
  // VALIDATE: --scalar-block-layout further flags for spirv-val
  // SHOW: OpCapability|OpDecorate   the lines of the disassembly that match join the expected output
  // REPEAT 300: float v{i};\\n       this line is replaced by the text, that many times over; {i} counts from 0,
                                     {next} from 1, and \\n breaks the line

Without a filter it also checks that each diagnostic in src/ is declared once and is triggered by some test.
"""

import argparse
import collections
import difflib
import functools
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from judges import HOW_TO_GET_JUDGES, ROOT, find_program

FILES = ROOT / "tests" / "files"
NOT_TESTS = {".expected", ".glsl", ".h"}
TEXT_FLAGS = {"-E", "--print-ir"}
REPEAT = re.compile(rb"^[ \t]*// REPEAT (\d+): ([^\r\n]*)", re.MULTILINE)
DECLARATION = re.compile(r'\b(?:Error|Warning|Lint)\s+\w+\s*(?:=\s*)?\{\s*"([^"]+)"')
TIME_LIMIT = 120


class Failed(Exception):
    pass


class Skipped(Exception):
    pass


@dataclass
class Outcome:
    name: str
    verdict: str
    detail: str = ""


def run(*command: str | Path, folder: Path | None = None) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIME_LIMIT, check=False
        )
    except subprocess.TimeoutExpired:
        raise Failed(f"{command[0]} gave no answer in {TIME_LIMIT} s") from None


def as_text(printed: bytes) -> str:
    return printed.decode(errors="backslashreplace")


def directives(source: bytes, name: str) -> list[str]:
    return [as_text(value).strip() for value in re.findall(rb"// %s:([^\r\n]*)" % name.encode(), source)]


def flags_in(source: bytes, name: str) -> list[str]:
    return shlex.split(" ".join(directives(source, name)))


def repeat(match: re.Match[bytes]) -> bytes:
    text = match[2].replace(b"\\n", b"\n")
    copies = (text.replace(b"{i}", b"%d" % i).replace(b"{next}", b"%d" % (i + 1)) for i in range(int(match[1])))
    return b"".join(copies)


def last_value(flags: list[str], name: str) -> str | None:
    values = re.findall(rf"{name}[= ](\S+)", " ".join(flags))
    return values[-1] if values else None


def validation_environment(flags: list[str]) -> str:
    """The oldest environment that the flags ask for and that takes the module's SPIR-V version."""
    environment = last_value(flags, "--target-env") or "vulkan"
    version = last_value(flags, "--target-spv") or "spv1.0"
    if environment.startswith("opengl"):
        return "opengl4.5" if version == "spv1.0" else version
    needed = {"spv1.0": "vulkan1.0", "spv1.4": "vulkan1.1spv1.4", "spv1.5": "vulkan1.2", "spv1.6": "vulkan1.3"}
    return max(environment, needed.get(version, "vulkan1.1"))


def judge(name: str) -> str:
    program = find_program(name)
    if program is None:
        raise Skipped(f"{name} is missing: install spirv-tools, or {HOW_TO_GET_JUDGES}")
    return program


@functools.cache
def known_environments() -> str:
    return as_text(run(judge("spirv-val"), "--help").stdout)


def validate(module: Path, source: bytes) -> None:
    environment = validation_environment(flags_in(source, "FLAGS"))
    if environment not in known_environments():
        raise Skipped(f"this spirv-val is too old for {environment}: {HOW_TO_GET_JUDGES}")
    result = run(judge("spirv-val"), "--target-env", environment, *flags_in(source, "VALIDATE"), module)
    if result.returncode != 0:
        raise Failed("spirv-val refuses the module:\n" + as_text(result.stderr + result.stdout))


def shown_instructions(module: Path, patterns: list[str]) -> str:
    result = run(judge("spirv-dis"), "--no-header", "--no-indent", module)
    lines = as_text(result.stdout).splitlines(keepends=True)
    return "".join(line for line in lines if any(re.search(pattern, line) for pattern in patterns))


def compile_test(sheen: Path, test: Path, source: bytes, module: Path) -> str:
    """Returns the transcript that the expected file must equal."""
    flags = flags_in(source, "FLAGS")
    folder = test.parent
    if REPEAT.search(source):
        folder = module.parent
        (folder / test.name).write_bytes(REPEAT.sub(repeat, source))
        for include in test.parent.iterdir():
            if include.is_dir() or include.suffix in {".glsl", ".h"}:
                (folder / include.name).symlink_to(include)
    prints_text = not TEXT_FLAGS.isdisjoint(flags)
    result = run(sheen, "compile", *flags, test.name, "-o", "-" if prints_text else module, folder=folder)
    if result.returncode not in (0, 1, 2) or re.search(rb"Sanitizer|runtime error:|internal error", result.stderr):
        raise Failed(f"sheen crashed with status {result.returncode}:\n{as_text(result.stderr)}")
    if not prints_text and module.exists() != (result.returncode == 0):
        raise Failed(f"exit status {result.returncode}, with {'a' if module.exists() else 'no'} module")
    transcript = f"exit status {result.returncode}\n" + as_text(result.stderr + result.stdout)
    if module.exists() and directives(source, "SHOW"):
        transcript += shown_instructions(module, directives(source, "SHOW"))
    return transcript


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
    source = test.read_bytes()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            module = Path(scratch) / "module.spv"
            compare(test, compile_test(sheen, test, source, module), update)
            if module.exists():
                validate(module, source)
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
            for name in DECLARATION.findall(code):
                places[name].append(str(path.relative_to(ROOT)))
    printed = "\n".join(as_text(path.read_bytes()) for path in FILES.rglob("*.expected"))
    triggered = set(re.findall(r"(?:error|warning): .* \[([\w-]+)\]$", printed, re.MULTILINE))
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
