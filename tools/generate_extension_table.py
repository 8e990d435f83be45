#!/usr/bin/env python3
"""Writes docs/extensions.md from the table that the compiler uses. With --check, only says whether it is up to date."""

import argparse
import re
import sys

from judges import ROOT

SOURCE = ROOT / "src" / "front" / "dialects" / "extensions.def"
PAGE = ROOT / "docs" / "extensions.md"

INTRODUCTION = """\
# Extensions

sheen supports these extensions, and defines the macro of each where the source's version can enable it. Requiring any
other gives `extension not supported`. Using a feature without its `#extension` line names the line to add, and one
that the target's SPIR-V cannot express names the `--target-env` that can.

The rules are those of `--api`; `vulkan` includes `--target-env=opengl`. Under the WebGL rules an extension is
available only when `--ext` names it. Under `gl`, every desktop version can enable those that start with `GL_ARB_`.

`tools/generate_extension_table.py` makes this page from the compiler's own table.
"""

HEADER = "| Extension | Rules | From GLSL | From ESSL | From SPIR-V | Also enables |\n|---|---|---|---|---|---|\n"

OFFERS = {"Any": "all", "Spirv": "`vulkan`", "Gl": "`gl`, WebGL", "Essl100": "`gl`, WebGL; ESSL 1.00 only"}

# A heading is a comment of one line after a blank line.
ENTRY = re.compile(r"\n\n// ([^\n]+)\.(?=\nSHEEN_EXTENSION)|SHEEN_EXTENSION\(([^)]*)\)")


def language_version(number: str) -> str:
    return "no" if number == "never" else f"{number[0]}.{number[1:]}"


def table_row(arguments: str) -> str:
    name, offer, desktop, es, spirv, *implied = (argument.strip() for argument in arguments.split(","))
    cells = [
        f"`GL_{name}`",
        OFFERS[offer],
        language_version(desktop),
        language_version(es),
        f"{spirv[0]}.{spirv[1]}",
        ", ".join(f"`GL_{other}`" for other in implied),
    ]
    return "| " + " | ".join(cells) + " |\n"


def page() -> str:
    text = INTRODUCTION
    for heading, arguments in ENTRY.findall(SOURCE.read_text()):
        text += f"\n## {heading}\n\n{HEADER}" if heading else table_row(arguments)
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        print(f"{PAGE.relative_to(ROOT)} is out of date: run tools/generate_extension_table.py", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
