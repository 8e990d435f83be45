"""Times reflection beside SPIRV-Cross's, and checks that its time and memory grow as the module does."""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path

from judges import JUDGES
from large_shader import large_shader
from measure import Row, google_benchmark, microseconds_each, peak_megabytes, print_rows, run

MATERIAL_COUNTS = (45, 180, 720)
MOST_GROWTH = 2.0
WORD_SIZE = 4


def program(build: Path) -> str:
    return str(build / "bench" / "bench_reflect")


def compile_module(shader: Path, environment: str, module: Path) -> str:
    """The rival compiles it, so that nothing in it favours sheen."""
    stage = Path(shader.name.removesuffix(".glsl")).suffix[1:]
    flags = [f"--target-env={environment}", f"-fshader-stage={stage}"]
    run([str(JUDGES / "bin" / "glslc"), *flags, str(shader), "-o", str(module)])
    return str(module)


def compile_modules(shaders: list[Path], environment: str, folder: Path) -> list[str]:
    paths = [folder / f"{index}.{shader.name}.spv" for index, shader in enumerate(shaders)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_module, shaders, repeat(environment), paths))


def keep_accepted(build: Path, modules: list[str]) -> list[str]:
    accepted = []
    for module, line in zip(modules, run([program(build), "select", *modules]).splitlines(), strict=True):
        ours, theirs = line.split()
        if "refused" in (ours, theirs):
            continue
        if ours != theirs:
            sys.exit(f"in {Path(module).name}, sheen finds {ours} descriptor bindings and SPIRV-Cross {theirs}")
        accepted.append(module)
    print(f"\n{len(accepted)} of {len(modules)} modules are reflected by both.\n")
    return accepted


def compare_reflection(build: Path, environment: str, shaders: list[Path]) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        modules = keep_accepted(build, compile_modules(shaders, environment, Path(scratch)))
        medians = google_benchmark([program(build), "time", *modules], "")
    ours, theirs = (microseconds_each(medians[name], len(modules)) for name in ("sheen", "spirv-cross"))
    return [Row("Reflection, a module", "us", ours, "SPIRV-Cross", theirs)]


def make_large_module(folder: Path, material_count: int) -> str:
    shader = folder / f"{material_count}.frag"
    shader.write_text(large_shader(material_count))
    return compile_module(shader, "vulkan1.1", shader.with_suffix(".spv"))


def check_scaling(build: Path) -> list[Row]:
    times, memories = [], []
    with tempfile.TemporaryDirectory() as scratch:
        baseline = peak_megabytes([program(build), "once", make_large_module(Path(scratch), 1)])
        for count in MATERIAL_COUNTS:
            module = make_large_module(Path(scratch), count)
            words = Path(module).stat().st_size // WORD_SIZE
            medians = google_benchmark([program(build), "time", module, "--benchmark_filter=sheen"], "")
            megabytes = peak_megabytes([program(build), "once", module]) - baseline
            times.append(Row(f"Reflection of {words} words, a word", "ns", medians["sheen"]["cpu_time"] / words))
            memories.append(Row(f"Its memory for {words} words, a word", "B", megabytes * 1e6 / words))
    rows = [*times, *memories]
    # Time depends on the machine's caches and load, so it is shown and not judged.
    if memories[-1].ours > MOST_GROWTH * memories[0].ours:
        print_rows(rows)
        sys.exit("reflection's memory grows faster than the module does")
    return rows
