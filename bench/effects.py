"""Times SkSL runtime effects beside CanvasKit, which is Skia compiled to WebAssembly."""

import shutil
import statistics
import sys
from pathlib import Path

from judges import CANVASKIT, HOW_TO_GET_CANVASKIT
from measure import REPETITIONS, Row, google_benchmark, listing, run

# CanvasKit cannot make a colour filter from SkSL.
ENDINGS = (".sksl", ".agsl", ".rts", ".rtb")
SCRIPT = Path(__file__).resolve().parent / "canvaskit.js"


def canvaskit(mode: str) -> list[str]:
    """Without Liftoff, V8 runs only its optimised code."""
    return ["node", "--no-liftoff", str(SCRIPT), str(CANVASKIT), mode, str(REPETITIONS)]


def keep_accepted(program: str, effects: list[Path]) -> list[Path]:
    ours = run([program, "select"], listing(effects)).split()
    theirs = run(canvaskit("select"), listing(effects)).split()
    accepted = [effect for effect, *verdicts in zip(effects, ours, theirs, strict=True) if verdicts == ["1", "1"]]
    print(f"\n{len(accepted)} of {len(effects)} SkSL effects are accepted by both compilers.")
    print("The rival is CanvasKit's RuntimeEffect.Make: Skia as WebAssembly under Node, not native code.\n")
    return accepted


def compare_effects(build: Path, folder: Path) -> list[Row]:
    if not CANVASKIT.exists() or shutil.which("node") is None:
        sys.exit(f"the rival is missing: {HOW_TO_GET_CANVASKIT}")
    program = str(build / "bench" / "bench_effects")
    effects = keep_accepted(program, sorted(path for path in folder.rglob("*") if path.suffix in ENDINGS))
    if not effects:
        sys.exit(f"there is no effect to time in {folder}")
    ours = float(google_benchmark([program, "time"], listing(effects))["sheen"]["cpu_time"])
    theirs = statistics.median(float(line) for line in run(canvaskit("time"), listing(effects)).split())
    scale = 1000 * len(effects)
    return [Row("Warm compile, an SkSL effect", "us", ours / scale, "CanvasKit", theirs / scale)]
