"""Times `sheen as`, `dis` and `val` beside SPIRV-Tools, on one module of about a megabyte."""

import statistics
import sys
import tempfile
from pathlib import Path

from judges import JUDGES
from large_shader import large_shader
from measure import Row, peak_megabytes, process_seconds, run

MATERIAL_COUNT = 180
ENVIRONMENT = "vulkan1.1"
ROUNDS = 5
SHEEN_RUNS = 5
# Each assembler puts its own number in the header's third word.
AFTER_GENERATOR = 12


def make_large_module(folder: Path) -> Path:
    shader, module = folder / "large.frag", folder / "large.spv"
    shader.write_text(large_shader(MATERIAL_COUNT))
    run([str(JUDGES / "bin" / "glslc"), f"--target-env={ENVIRONMENT}", str(shader), "-o", str(module)])
    return module


def make_inputs(folder: Path) -> tuple[Path, Path]:
    """The module and its text. Rivals make both, so that nothing in them favours sheen."""
    module, text = make_large_module(folder), folder / "large.spvasm"
    run([str(JUDGES / "bin" / "spirv-dis"), str(module), "-o", str(text)])
    return module, text


def compare_verb(sheen: Path, verb: str, arguments: list[str], output: Path | None = None) -> list[Row]:
    rival = f"spirv-{verb}"
    arguments = [*arguments, "-o", str(output)] if output else arguments
    ours = [str(sheen), verb, *arguments]
    theirs = [str(JUDGES / "bin" / rival), *arguments]
    peaks, outputs = [], []
    for command in (ours, theirs):
        peaks.append(peak_megabytes(command))
        if output:
            outputs.append(output.read_bytes()[AFTER_GENERATOR if verb == "as" else 0 :])
            output.unlink()
    if output and outputs[0] != outputs[1]:
        sys.exit(f"sheen {verb} and {rival} give different results, so their times cannot be compared")
    rounds = [(process_seconds(ours, SHEEN_RUNS), process_seconds(theirs, 1)) for _ in range(ROUNDS)]
    our_time, their_time = (1000 * statistics.median(times) for times in zip(*rounds, strict=True))
    return [
        Row(f"sheen {verb}, whole process", "ms", our_time, rival, their_time),
        Row("  peak memory", "MB", peaks[0], rival, peaks[1]),
    ]


def compare_spirv_tools(sheen: Path) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        module, text = make_inputs(folder)
        print(f"\nA module of {module.stat().st_size / 1e6:.2f} MB, or {text.stat().st_size / 1e6:.2f} MB as text.\n")
        target = ["--target-env", ENVIRONMENT]
        return [
            *compare_verb(sheen, "as", [*target, str(text)], folder / "out.spv"),
            *compare_verb(sheen, "dis", [str(module)], folder / "out.spvasm"),
            *compare_verb(sheen, "val", [*target, str(module)]),
        ]
