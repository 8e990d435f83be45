"""Checks that includes run one way, as docs/architecture.md lays out."""

import re
from pathlib import Path

from judges import ROOT

FOUNDATION = ["base", "diag", "eval", "layout"]
SPIRV_TOOL = [*FOUNDATION, "spirv/grammar", "spirv/binary"]
IR = [*FOUNDATION, "spirv/grammar", "ir"]
WRITER = [*IR, "passes"]
TEXT_WRITER = [*WRITER, "write/text"]
PUBLIC = "sheen"

# What the files under each folder of src/ may include, besides that folder itself.
LAYERS: dict[str, list[str]] = {
    "base": [],
    "diag": ["base"],
    "eval": ["base"],
    "layout": ["base"],
    "spirv/grammar": ["base", "eval"],
    "spirv/binary": SPIRV_TOOL,
    "spirv/assemble": SPIRV_TOOL,
    "spirv/disassemble": SPIRV_TOOL,
    "spirv/validate": [*SPIRV_TOOL, "spirv/disassemble"],
    "spirv/reflect": [*SPIRV_TOOL, "spirv/assemble", PUBLIC],
    "spirv/edit": [*SPIRV_TOOL, "spirv/reflect", "spirv/validate"],
    "front": FOUNDATION,
    "ir": IR,
    "lower": [*IR, "front"],
    "lift": [*IR, "spirv/binary", "passes/analysis", "passes/legalize"],
    "passes/optimize": [*IR, "passes"],
    "passes/analysis": IR,
    "passes/legalize": [*IR, "passes/analysis"],
    "write/spirv": [*WRITER, "spirv/binary"],
    "write/text": WRITER,
    "write/glsl": TEXT_WRITER,
    "write/hlsl": TEXT_WRITER,
    "write/msl": TEXT_WRITER,
    "write/wgsl": TEXT_WRITER,
    "write/sksl": TEXT_WRITER,
    "pipeline": ["base", "diag", PUBLIC],
    "report": ["base", "diag", "pipeline", PUBLIC],
    "api": [*IR, "pipeline", "report", "spirv", "front", "lower", "lift", "passes", "write", PUBLIC],
    "cli": [PUBLIC],
    "compat": [PUBLIC, "cli"],
    "program": ["cli", "compat"],
}
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">]+)', re.MULTILINE)


def allowed_folders(path: Path) -> list[str] | None:
    """What the file at `path`, relative to the root, may include. None where src/ has no such layer."""
    if not path.is_relative_to("src"):
        return [PUBLIC]
    for folder, allowed in LAYERS.items():
        if path.is_relative_to(Path("src", folder)):
            return [folder, *allowed]
    return None


def is_ours(quote: str, name: str) -> bool:
    if name.endswith(".glsl"):
        return False  # A line of a shader in a raw string.
    return quote == '"' or (ROOT / "src" / name).is_file() or (ROOT / "include" / name).is_file()


def wrong_includes(path: Path, text: str) -> list[str]:
    """A message for each include in `text` that the file at `path` must not have."""
    if path.parts[0] not in ("src", "include", "examples"):
        return []
    allowed = allowed_folders(path)
    if allowed is None:
        return [f"{path}: its folder has no place in tools/include_direction.py"]
    names = [name for quote, name in INCLUDE.findall(text) if is_ours(quote, name)]
    if path.parts[0] == "examples":
        names = [name for name in names if "/" in name or not (ROOT / path.parent / name).is_file()]
    wrong = [name for name in names if ".." in name or not any(Path(name).is_relative_to(to) for to in allowed)]
    return [f"{path}: includes {name}, but may include only from {', '.join(sorted(set(allowed)))}" for name in wrong]
