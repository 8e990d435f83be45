"""Times the translation of SPIR-V to GLSL, HLSL and MSL beside SPIRV-Cross's."""

import tempfile
from pathlib import Path

from measure import Row, google_benchmark, microseconds_each
from reflection import compile_modules


def compare_translation(build: Path, environment: str, shaders: list[Path]) -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        modules = compile_modules(shaders, environment, Path(scratch))
        for language in ("glsl", "hlsl", "msl"):
            medians = google_benchmark([str(build / "bench" / "bench_translate"), language, *modules], "")
            if count := round(medians["sheen"]["modules"]):
                ours, theirs = (microseconds_each(medians[name], count) for name in ("sheen", "spirv-cross"))
                rows.append(Row(f"SPIR-V to {language.upper()}, each of {count}", "us", ours, "SPIRV-Cross", theirs))
                share = medians["validation"]["cpu_time"] / medians["sheen"]["cpu_time"]
                rows.append(Row("  reading and validating", "%", 100 * share))
    return rows
