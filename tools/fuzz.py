#!/usr/bin/env python3
"""Runs the fuzzers of a build, from seeds that it makes of the project's own tests and examples.

Each fuzzer keeps its corpus and its findings in BUILD/fuzz/NAME. The run fails if there is a finding. With
--seconds 0 it only replays the seeds, which needs no libFuzzer."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from judges import ROOT

FUZZERS = ["vulkan", "opengl", "webgl", "sksl", "assembler", "module"]
# In the order of sheen::Stage and of sheen::SkslKind.
STAGES = ["vert", "tesc", "tese", "geom", "frag", "comp", "task", "mesh"]
STAGES += ["rgen", "rint", "rahit", "rchit", "rmiss", "rcall"]
SKSL_KINDS = ["shader", "colorfilter", "blender", "fragment", "vertex", "compute"]
SKSL_ENDINGS = {"sksl": "shader", "agsl": "shader", "rts": "shader", "rtcf": "colorfilter", "rtb": "blender"}
VULKAN_1_3 = 3
LARGEST_INPUT = 6000

Seed = tuple[str, bytes]


def with_choices(contents: bytes, kind: int = 0, switches: int = 0) -> bytes:
    """See `Input` in tests/fuzz/checks.h. The contents pick the text target, so that the seeds have them all."""
    return bytes([kind, VULKAN_1_3, hashlib.sha1(contents).digest()[0], switches]) + contents


def seed_of_glsl(text: bytes, stage: str) -> Seed:
    kind = STAGES.index(stage)
    if b"mainImage" in text:
        return "webgl", with_choices(text, kind, 1 << 5)
    if re.search(rb"--api[ =]webgl|#version [13]00", text):
        return "webgl", with_choices(text, kind, 0 if b"#version 300" in text else 1 << 4)
    if re.search(rb"--api[ =]gl|#version (1|330)", text) or b"#version" not in text:
        return "opengl", with_choices(text, kind)
    return "vulkan", with_choices(text, kind, 1 << 4)


def seed_of_sksl(text: bytes, ending: str) -> Seed:
    named = re.search(rb"--kind[ =](\w+)", text)
    kind = named[1].decode() if named else SKSL_ENDINGS[ending]
    return "sksl", with_choices(text, SKSL_KINDS.index(kind) if kind in SKSL_KINDS else 0)


def guess_ending(text: bytes) -> str:
    if re.search(rb"(half4|float4|vec4) main", text):
        return "sksl"
    if b"gl_Position" in text:
        return "vert"
    return "comp" if re.search(rb"\bbuffer\b|local_size", text) else "frag"


def find_sources() -> Iterator[tuple[bytes, str]]:
    """Each with its ending."""
    for path in sorted([*(ROOT / "tests" / "files").rglob("*.*"), *(ROOT / "examples").rglob("*.*")]):
        yield path.read_bytes(), "frag" if path.parent.name == "shadertoy" else path.suffix[1:]
    for path in sorted((ROOT / "tests").rglob("*_test.cpp")):
        for text in re.findall(rb'R"\((.*?)\)"', path.read_bytes(), re.DOTALL):
            if b"main(" in text:
                yield re.sub(rb"\n +", b"\n", text), guess_ending(text)


def run_sheen(build: Path, arguments: list[str], given: bytes) -> bytes:
    command = [str(build / "sheen"), *arguments, "-", "-o", "-"]
    return subprocess.run(command, input=given, capture_output=True, check=False).stdout


def make_seeds(build: Path) -> Iterator[Seed]:
    for text, ending in find_sources():
        module = b""
        if ending == "spvasm":
            yield "assembler", with_choices(text)
            module = run_sheen(build, ["as"], text)
        elif ending in SKSL_ENDINGS:
            yield seed_of_sksl(text, ending)
        elif ending in STAGES:
            fuzzer, seed = seed_of_glsl(text, ending)
            yield fuzzer, seed
            if fuzzer == "webgl":
                yield "opengl", seed
            module = run_sheen(build, ["compile", f"-fshader-stage={ending}", "--target-env=vulkan1.3"], text)
            if 0 < len(module) < LARGEST_INPUT // 3:
                yield "assembler", with_choices(run_sheen(build, ["dis", "--no-indent"], module))
        if module:
            yield "module", with_choices(module)


def write_seeds(build: Path, folder: Path) -> None:
    for fuzzer, seed in make_seeds(build):
        (folder / fuzzer).mkdir(exist_ok=True)
        (folder / fuzzer / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def replay(program: Path, seeds: Path) -> tuple[bool, str]:
    files = sorted(seeds.iterdir())
    run = subprocess.run([program, *files], capture_output=True, text=True, errors="replace", check=False)
    return run.returncode == 0, f"{len(files)} seeds" if run.returncode == 0 else run.stderr[-4000:]


def fuzz(program: Path, seeds: Path, folder: Path, seconds: int) -> tuple[bool, str]:
    for part in ("corpus", "findings"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    flags = [f"-max_total_time={seconds}", f"-max_len={LARGEST_INPUT}", "-timeout=20"]
    # With so many edges, the entropic schedule would take more time than the inputs do.
    flags += ["-entropic=0", "-len_control=0", f"-artifact_prefix={folder}/findings/"]
    command = [str(program), *flags, str(folder / "corpus"), str(seeds)]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    summary = re.search(r"^#(\d+)\s+DONE\s+cov: (\d+)", run.stderr, re.MULTILINE)
    if run.returncode != 0 or summary is None:
        return False, run.stderr[-4000:]
    return True, f"{summary[1]} inputs in {seconds} s reached {summary[2]} edges"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(FUZZERS))
    parser.add_argument("--seconds", type=int, default=1200, help="for each fuzzer")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    build: Path = options.build.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        write_seeds(build, Path(scratch))

        def run_one(name: str) -> bool:
            program = build / "tests" / "fuzz" / f"fuzz_{name}"
            if options.seconds == 0:
                is_clean, report = replay(program, Path(scratch) / name)
            else:
                is_clean, report = fuzz(program, Path(scratch) / name, build / "fuzz" / name, options.seconds)
            print(f"{name}: {report}", flush=True)
            return is_clean

        with ThreadPoolExecutor(options.jobs) as pool:
            return 0 if all(list(pool.map(run_one, options.names or FUZZERS))) else 1


if __name__ == "__main__":
    sys.exit(main())
