#!/usr/bin/env python3
"""Writes src/spirv/grammar/generated/ from the grammar files of SPIRV-Headers 1.4.350."""

import argparse
import json
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from spirv_grammar import Grammar, Operand, OperandKind, Token, pascal_case, read_grammar

LONGEST_PLAIN = 32
# The capabilities of the first rows of `availabilities`. See `shader_baseline_rows` in grammar.h.
SHADER_BASELINE: list[list[str]] = [[], ["Matrix"], ["Shader"]]
OUTPUT_FOLDER = Path(__file__).resolve().parent.parent / "src/spirv/grammar/generated"

BANNER = """\
// Made by tools/generate_grammar.py from Khronos's SPIR-V grammar (see NOTICE). Do not edit.
// clang-format off
"""

NAMING_CHECK = "readability-identifier-naming"

QUANTIFIERS = {"": "One", "?": "Optional", "*": "Any"}
CATEGORIES = {"BitEnum": "Mask", "ValueEnum": "Value", "Id": "Id", "Literal": "Literal", "Composite": "Pair"}
NAMES_THAT_START_WITH_A_DIGIT = {"1D": "D1", "2D": "D2", "3D": "D3", "2x2": "TwoByTwo"}

# The scopes of the name index, as grammar.cpp numbers them.
INSTRUCTION_SCOPE = 0
EXTENSION_SCOPE = 1
FIRST_SET_SCOPE = 2
FIRST_KIND_SCOPE = 64
NAME_SLOT_COUNT = 8192


def mix_hash(state: int, value: int) -> int:
    product = ((state ^ value) * 0x9E3779B97F4A7C15) % 2**64
    return product ^ (product >> 32)


def hash_text(text: str) -> int:
    """The `hash_text` of src/base/hash.h."""
    data = text.encode()
    state = len(data)
    if len(data) >= 8:
        for at in [*range(0, len(data) - 8, 8), len(data) - 8]:
            state = mix_hash(state, int.from_bytes(data[at : at + 8], "little"))
    elif len(data) >= 4:
        state = mix_hash(state, int.from_bytes(data[-4:] + data[:4], "little"))
    else:
        state = int.from_bytes(bytes([state]) + data, "big")
    return mix_hash(state, len(data)) % 2**32


def enumeration(name: str, base: str, enumerators: Iterable[str]) -> str:
    body = "".join(f"    {enumerator},\n" for enumerator in enumerators)
    return f"enum class {name} : {base} {{\n{body}}};\n"


def enumerators_of(tokens: list[Token], prefix: str = "", value_format: str = "d") -> list[str]:
    return [
        f"{NAMES_THAT_START_WITH_A_DIGIT.get(name, name).removeprefix(prefix)} = {token.value:{value_format}}"
        for token in tokens
        for name in (token.name, *token.aliases)
    ]


def kind_enumerations(kinds: list[OperandKind]) -> list[str]:
    parts = []
    for kind in kinds:
        if kind.category == "ValueEnum":
            parts.append(enumeration(kind.identifier, "uint32_t", enumerators_of(kind.enumerants)))
        elif kind.category == "BitEnum":
            mask = enumeration(kind.identifier, "uint32_t", enumerators_of(kind.enumerants, value_format="#x"))
            parts.append(f"{mask}template <> inline constexpr bool is_mask<{kind.identifier}> = true;\n")
    return parts


def header(parts: list[str]) -> str:
    opening = '#pragma once\n\n#include <cstdint>\n\n#include "spirv/grammar/mask.h"\n\nnamespace sheen::spirv {\n'
    body = [f"// NOLINTBEGIN({NAMING_CHECK}): the names are Khronos's.\n", *parts, f"// NOLINTEND({NAMING_CHECK})\n"]
    return "\n".join([BANNER + opening, *body, "}  // namespace sheen::spirv\n"])


def extension_enumerator(name: str) -> str:
    return name.removeprefix("SPV_")


def core_enums(grammar: Grammar) -> str:
    extensions = grammar.extensions()
    return header(
        [
            enumeration("Op", "uint16_t", enumerators_of(grammar.instructions, prefix="Op")),
            *kind_enumerations(grammar.core_kinds),
            enumeration("GlslStd450", "uint32_t", enumerators_of(grammar.sets[0].instructions)),
            enumeration("SpirvExtension", "uint16_t", map(extension_enumerator, extensions)),
            f"constexpr unsigned spirv_extension_count = {len(extensions)};\n",
        ]
    )


def extended_enums(grammar: Grammar) -> str:
    parts = []
    for extended in grammar.sets[1:]:
        enumerators = [f"{pascal_case(token.name)} = {token.value}" for token in extended.instructions]
        parts.append(enumeration(extended.identifier, "uint32_t", enumerators))
        parts += kind_enumerations(extended.kinds)
    return header(parts)


def table_enums(grammar: Grammar) -> str:
    return header(
        [
            enumeration("InstructionClass", "uint8_t", grammar.classes),
            enumeration("OperandKind", "uint8_t", [kind.identifier for kind in grammar.kinds()]),
            f"constexpr unsigned operand_kind_count = {len(grammar.kinds())};\n",
            enumeration("ExtendedSet", "uint8_t", [extended.identifier for extended in grammar.sets]),
            f"constexpr unsigned extended_set_count = {len(grammar.sets)};\n",
        ]
    )


def row(*fields: object) -> str:
    return "{" + ", ".join(str(field).lower() if isinstance(field, bool) else str(field) for field in fields) + "}"


def array(declaration: str, rows: Iterable[str]) -> str:
    body = "".join(f"    {line},\n" for line in rows)
    return f"const {declaration}[] = {{\n{body}}};\n"


def number_array(name: str, numbers: list[int]) -> str:
    lines = textwrap.wrap(", ".join(map(str, numbers)), 115)
    return array(f"uint16_t {name}", [line.removesuffix(",") for line in lines])


def version_word(version: str) -> str:
    if version == "None":
        return "no_version"
    major, minor = map(int, version.split("."))
    return hex(major << 16 | minor << 8)


def plain_lengths(token: Token) -> tuple[int, int]:
    """The fewest and the most words of an instruction that has only ids. See `InstructionInfo`."""
    fewest = most = 1
    for operand in token.operands:
        if operand.kind not in ("IdResultType", "IdResult", "IdRef"):
            has_required = any(not each.quantifier for each in token.operands[most - 1 :])
            return (1, 0) if has_required else (fewest, most)
        if operand.quantifier == "*":
            return fewest, LONGEST_PLAIN
        fewest += 0 if operand.quantifier else 1
        most += 1
    return fewest, most


def result_sort(token: Token) -> str:
    """See `ResultSort`."""
    kinds = [operand.kind for operand in token.operands]
    if token.name in ("OpFunction", "OpTypeFunction", "OpExtInst", "OpExtInstWithForwardRefsKHR"):
        return "Other"
    if "IdResultType" in kinds:
        return "Value"
    return "Type" if "IdResult" in kinds and token.name.startswith("OpType") else "Other"


class Pool:
    """An array that `Slice`s point into. Equal runs are stored once."""

    def __init__(self, declaration: str) -> None:
        self.declaration = declaration
        self.rows: list[str] = []
        self.starts: dict[tuple[str, ...], int] = {(): 0}

    def start_of(self, *run: str) -> int:
        if run not in self.starts:
            self.starts[run] = len(self.rows)
            self.rows += run
        return self.starts[run]

    def add(self, items: Iterable[str]) -> str:
        run = tuple(items)
        return row(self.start_of(*run), len(run))

    def source(self) -> str:
        return array(self.declaration, self.rows)


class Tables:
    """Lays the grammar out as the records of grammar.h."""

    def __init__(self) -> None:
        self.text_offsets: dict[str, int] = {}
        self.text_size = 0
        self.aliases = Pool("Text aliases")
        self.operands = Pool("Operand operands")
        self.capabilities = Pool("Capability capabilities")
        self.extensions = Pool("SpirvExtension extensions")
        self.availabilities = Pool("Availability availabilities")
        self.instructions = Pool("InstructionInfo instructions")
        self.enumerants = Pool("EnumerantInfo enumerants")
        self.names: list[str] = []
        self.name_slots = [0] * NAME_SLOT_COUNT
        for capabilities in SHADER_BASELINE:
            self.availability_index(capabilities, [], "1.0", "None")

    def text(self, text: str) -> str:
        if text not in self.text_offsets:
            self.text_offsets[text] = self.text_size
            self.text_size += len(text.encode())
        return row(self.text_offsets[text], len(text.encode()))

    def index_name(self, scope: int, name: str, position: int) -> None:
        self.names.append(row(self.text(name), scope, position))
        if 2 * len(self.names) > NAME_SLOT_COUNT:
            raise ValueError("the name index is too full: raise NAME_SLOT_COUNT")
        slot = mix_hash(hash_text(name), scope) % NAME_SLOT_COUNT
        while self.name_slots[slot] != 0:
            slot = (slot + 1) % NAME_SLOT_COUNT
        self.name_slots[slot] = len(self.names)

    def index_tokens(self, scope: int, tokens: list[Token]) -> None:
        for position, token in enumerate(tokens):
            for name in (token.name, *token.aliases):
                self.index_name(scope, name, position)

    def operand_list(self, operands: Sequence[Operand]) -> str:
        return self.operands.add(
            row(
                self.text(operand.name),
                f"OperandKind::{operand.kind}",
                f"Quantifier::{QUANTIFIERS[operand.quantifier]}",
            )
            for operand in operands
        )

    def availability_index(self, capabilities: Iterable[str], extensions: Iterable[str], first: str, last: str) -> int:
        availability = row(
            self.capabilities.add(f"Capability::{name}" for name in capabilities),
            self.extensions.add(f"SpirvExtension::{extension_enumerator(name)}" for name in extensions),
            version_word(first),
            version_word(last),
        )
        return self.availabilities.start_of(availability)

    def token_row(self, token: Token, *more: object) -> str:
        index = self.availability_index(token.capabilities, token.extensions, token.first_version, token.last_version)
        aliases = self.aliases.add(map(self.text, token.aliases))
        operands = self.operand_list(token.operands)
        fields = [self.text(token.name), aliases, token.value, operands, index]
        return f"/* {token.name} */ " + row(*fields, *more)

    def instruction_row(self, token: Token) -> str:
        kinds = [operand.kind for operand in token.operands]
        instruction_class = f"InstructionClass::{token.instruction_class}"
        has_type, has_result = "IdResultType" in kinds, "IdResult" in kinds
        sort = f"ResultSort::{result_sort(token)}"
        return self.token_row(token, instruction_class, has_type, has_result, *plain_lengths(token), sort)

    def instruction_list(self, scope: int, tokens: list[Token]) -> str:
        self.index_tokens(scope, tokens)
        return self.instructions.add(map(self.instruction_row, tokens))

    def kind_row(self, scope: int, kind: OperandKind) -> str:
        self.index_tokens(scope, kind.enumerants)
        enumerants = self.enumerants.add(map(self.token_row, kind.enumerants))
        parts = self.operand_list([Operand(base, "", "") for base in kind.bases])
        return row(self.text(kind.name), f"OperandCategory::{CATEGORIES[kind.category]}", enumerants, parts)

    def source(self) -> list[str]:
        characters = "".join(f"\n    {json.dumps(text, ensure_ascii=False)}" for text in self.text_offsets)
        pools = [self.aliases, self.operands, self.capabilities, self.extensions, self.availabilities]
        pools += [self.instructions, self.enumerants]
        return [
            f"const char characters[] ={characters};\n",
            *(pool.source() for pool in pools),
            array("NameEntry names", self.names),
            number_array("name_slots", self.name_slots),
        ]


def opcode_rows(instructions: list[Token]) -> list[int]:
    rows = [0] * (instructions[-1].value + 1)
    for position, token in enumerate(instructions):
        rows[token.value] = position + 1
    return rows


def table_source(grammar: Grammar) -> str:
    tables = Tables()
    tables.instruction_list(INSTRUCTION_SCOPE, grammar.instructions)
    sets = [
        row(tables.text(extended.import_name), tables.instruction_list(scope, extended.instructions))
        for scope, extended in enumerate(grammar.sets, FIRST_SET_SCOPE)
    ]
    kinds = [tables.kind_row(scope, kind) for scope, kind in enumerate(grammar.kinds(), FIRST_KIND_SCOPE)]
    for position, name in enumerate(grammar.extensions()):
        tables.index_name(EXTENSION_SCOPE, name, position)
    generators = [row(entry.number, tables.text(entry.vendor), tables.text(entry.tool)) for entry in grammar.generators]
    parts = [
        f"constexpr size_t core_instruction_count = {len(grammar.instructions)};\n",
        array("ExtendedSetInfo extended_sets", sets),
        array("OperandKindInfo operand_kinds", kinds),
        array("Text extension_names", map(tables.text, grammar.extensions())),
        array("GeneratorInfo generators", generators),
        number_array("opcode_rows", opcode_rows(grammar.instructions)),
    ]
    return "\n".join([BANNER, *parts, *tables.source()])


def generate(folder: Path) -> dict[Path, str]:
    grammar = read_grammar(folder)
    return {
        OUTPUT_FOLDER / "enums.h": core_enums(grammar),
        OUTPUT_FOLDER / "extended_enums.h": extended_enums(grammar),
        OUTPUT_FOLDER / "table_enums.h": table_enums(grammar),
        OUTPUT_FOLDER / "tables.inc": table_source(grammar),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the include/spirv folder of SPIRV-Headers")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    arguments = parser.parse_args()
    try:
        files = generate(arguments.folder)
    except (OSError, ValueError) as error:
        print(f"generate_grammar.py: {error}", file=sys.stderr)
        return 2
    stale = [path for path, text in files.items() if not path.exists() or path.read_text(encoding="utf-8") != text]
    for path in stale:
        if arguments.check:
            print(f"{path} is out of date: run tools/generate_grammar.py", file=sys.stderr)
        else:
            path.write_text(files[path], encoding="utf-8")
    return 1 if stale and arguments.check else 0


if __name__ == "__main__":
    sys.exit(main())
