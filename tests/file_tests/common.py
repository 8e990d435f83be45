"""Running sheen and the judges, and reading a test's directives."""

import functools
import re
import shlex
import subprocess
from pathlib import Path

from judges import HOW_TO_GET_JUDGES, find_program

REPEAT = re.compile(rb"^[ \t]*(?://|;) REPEAT (\d+): ([^\r\n]*)", re.MULTILINE)
TIME_LIMIT = 120


class Failed(Exception):
    pass


class Skipped(Exception):
    pass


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
    return [as_text(value).strip() for value in re.findall(rb"(?://|;) %s:([^\r\n]*)" % name.encode(), source)]


def flags_in(source: bytes, name: str) -> list[str]:
    return shlex.split(" ".join(directives(source, name)))


def repeat(match: re.Match[bytes]) -> bytes:
    text = match[2].replace(b"\\n", b"\n")
    copies = (text.replace(b"{i}", b"%d" % i).replace(b"{next}", b"%d" % (i + 1)) for i in range(int(match[1])))
    return b"".join(copies)


def last_value(flags: list[str], name: str) -> str | None:
    values = re.findall(rf"{name}[= ](\S+)", " ".join(flags))
    return values[-1] if values else None


def judge(name: str) -> str:
    program = find_program(name)
    if program is None:
        raise Skipped(f"{name} is missing: install spirv-tools, or {HOW_TO_GET_JUDGES}")
    return program


@functools.cache
def known_environments() -> str:
    return as_text(run(judge("spirv-val"), "--help").stdout)


def require_new_judges() -> None:
    if "vulkan1.4" not in known_environments():
        raise Skipped(f"this SPIRV-Tools is too old for the test: {HOW_TO_GET_JUDGES}")


def run_sheen(sheen: Path, *arguments: str | Path, folder: Path) -> subprocess.CompletedProcess[bytes]:
    result = run(sheen, *arguments, folder=folder)
    if result.returncode not in (0, 1, 2) or re.search(rb"Sanitizer|runtime error:|internal error", result.stderr):
        raise Failed(f"sheen crashed with status {result.returncode}:\n{as_text(result.stderr)}")
    return result


def require_module_on_success(module: Path, result: subprocess.CompletedProcess[bytes]) -> None:
    """And none after a failure."""
    if module.exists() != (result.returncode == 0):
        raise Failed(f"exit status {result.returncode}, with {'a' if module.exists() else 'no'} module")


def transcript_of(result: subprocess.CompletedProcess[bytes]) -> str:
    return f"exit status {result.returncode}\n" + as_text(result.stderr + result.stdout)


def shown_lines(text: bytes, patterns: list[str]) -> str:
    lines = as_text(text).splitlines(keepends=True)
    return "".join(line for line in lines if any(re.search(pattern, line) for pattern in patterns))
