"""Reads Khronos's machine-readable SPIR-V grammar into plain records."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Json = dict[str, Any]

# Enumerator, grammar file and the name that OpExtInstImport gives. A name that ends in a dot is followed by a version.
EXTENDED_SETS = [
    ("GlslStd450", "glsl.std.450", "GLSL.std.450"),
    ("OpenClStd", "opencl.std.100", "OpenCL.std"),
    ("DebugInfo", "debuginfo", "DebugInfo"),
    ("OpenClDebugInfo", "opencl.debuginfo.100", "OpenCL.DebugInfo.100"),
    ("ShaderDebugInfo100", "nonsemantic.shader.debuginfo.100", "NonSemantic.Shader.DebugInfo.100"),
    ("ShaderDebugInfo", "nonsemantic.shader.debuginfo", "NonSemantic.Shader.DebugInfo."),
    ("DebugPrintf", "nonsemantic.debugprintf", "NonSemantic.DebugPrintf"),
    ("DebugBreak", "nonsemantic.debugbreak", "NonSemantic.DebugBreak"),
    ("ClspvReflection", "nonsemantic.clspvreflection", "NonSemantic.ClspvReflection."),
    ("VkspReflection", "nonsemantic.vkspreflection", "NonSemantic.VkspReflection."),
    ("AmdGcnShader", "spv-amd-gcn-shader", "SPV_AMD_gcn_shader"),
    ("AmdShaderBallot", "spv-amd-shader-ballot", "SPV_AMD_shader_ballot"),
    (
        "AmdExplicitVertexParameter",
        "spv-amd-shader-explicit-vertex-parameter",
        "SPV_AMD_shader_explicit_vertex_parameter",
    ),
    ("AmdTrinaryMinMax", "spv-amd-shader-trinary-minmax", "SPV_AMD_shader_trinary_minmax"),
    ("ArmMotionEngine", "arm.motion-engine.100", "Arm.MotionEngine.100"),
    ("Tosa", "tosa.001000.1", "TOSA.001000.1"),
]

# These change rules but add no token, so the grammar does not mention them.
EXTENSIONS_WITHOUT_TOKENS = [
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_int16",
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_KHR_non_semantic_info",
]


@dataclass(frozen=True)
class Operand:
    kind: str
    quantifier: str
    name: str


@dataclass(frozen=True)
class Token:
    """An instruction, an extended instruction or an enumerant."""

    name: str
    value: int
    aliases: tuple[str, ...]
    operands: tuple[Operand, ...]
    capabilities: tuple[str, ...]
    extensions: tuple[str, ...]
    first_version: str
    last_version: str
    instruction_class: str


@dataclass(frozen=True)
class OperandKind:
    identifier: str
    name: str
    category: str
    enumerants: list[Token]
    bases: list[str]


@dataclass(frozen=True)
class ExtendedSet:
    identifier: str
    import_name: str
    instructions: list[Token]
    kinds: list[OperandKind]


@dataclass(frozen=True)
class Generator:
    number: int
    vendor: str
    tool: str


@dataclass(frozen=True)
class Grammar:
    classes: list[str]
    instructions: list[Token]
    core_kinds: list[OperandKind]
    sets: list[ExtendedSet]
    generators: list[Generator]

    def kinds(self) -> list[OperandKind]:
        return self.core_kinds + [kind for extended in self.sets for kind in extended.kinds]

    def extensions(self) -> list[str]:
        groups = [self.instructions]
        groups += [extended.instructions for extended in self.sets]
        groups += [kind.enumerants for kind in self.kinds()]
        named = {name for group in groups for token in group for name in token.extensions}
        return sorted(named.union(EXTENSIONS_WITHOUT_TOKENS))


def pascal_case(name: str) -> str:
    words = re.findall(r"[A-Za-z0-9]+", name.lower() if name.isupper() else name)
    return "".join(word[0].upper() + word[1:] for word in words)


def read_operand(entry: Json, local_kinds: dict[str, str]) -> Operand:
    name = " ".join(entry.get("name", "").replace("'", "").split())
    return Operand(local_kinds.get(entry["kind"], entry["kind"]), entry.get("quantifier", ""), name)


def read_token(entry: Json, local_kinds: dict[str, str]) -> Token:
    value = entry.get("opcode", entry.get("value"))
    operands = entry.get("operands", entry.get("parameters", []))
    capabilities = [entry["capability"]] if "capability" in entry else entry.get("capabilities", [])
    return Token(
        name=entry.get("opname", entry.get("enumerant")),
        value=int(str(value), 0),
        aliases=tuple(entry.get("aliases", [])),
        operands=tuple(read_operand(operand, local_kinds) for operand in operands),
        capabilities=tuple(capabilities),
        extensions=tuple(entry.get("extensions", [])),
        first_version=entry.get("version", "1.0"),
        last_version=entry.get("lastVersion", "None"),
        instruction_class=pascal_case(entry.get("class", "Extension")),
    )


def read_tokens(entries: list[Json], local_kinds: dict[str, str]) -> list[Token]:
    return sorted((read_token(entry, local_kinds) for entry in entries), key=lambda token: token.value)


def read_kinds(document: Json, local_kinds: dict[str, str]) -> list[OperandKind]:
    return [
        OperandKind(
            identifier=local_kinds.get(entry["kind"], entry["kind"]),
            name=entry["kind"],
            category=entry["category"],
            enumerants=read_tokens(entry.get("enumerants", []), local_kinds),
            bases=entry.get("bases", []),
        )
        for entry in document.get("operand_kinds", [])
    ]


def read_extended_set(path: Path, identifier: str, import_name: str) -> ExtendedSet:
    document = json.loads(path.read_text(encoding="utf-8"))
    # Several sets define kinds of one name with different enumerants, so each gets its set's name in front.
    names = [entry["kind"] for entry in document.get("operand_kinds", [])]
    local_kinds = {name: identifier + name.removeprefix("DebugInfo").removeprefix("Debug") for name in names}
    instructions = read_tokens(document["instructions"], local_kinds)
    return ExtendedSet(identifier, import_name, instructions, read_kinds(document, local_kinds))


def read_generators(path: Path) -> list[Generator]:
    entries = ElementTree.parse(path).findall("ids[@type='vendor']/id")
    generators = [
        Generator(int(entry.attrib["value"]), entry.attrib["vendor"], entry.get("tool", "")) for entry in entries
    ]
    return sorted(generators, key=lambda generator: generator.number)


def read_grammar(folder: Path) -> Grammar:
    """`folder` is the `include/spirv` folder of SPIRV-Headers."""
    unified = folder / "unified1"
    paths = {stem: unified / f"extinst.{stem}.grammar.json" for _, stem, _ in EXTENDED_SETS}
    unknown = sorted(set(unified.glob("extinst.*.grammar.json")) - set(paths.values()))
    if unknown:
        raise ValueError(f"{unknown[0].name} has no row in EXTENDED_SETS")
    core = json.loads((unified / "spirv.core.grammar.json").read_text(encoding="utf-8"))
    return Grammar(
        classes=[pascal_case(entry["tag"]) for entry in core["instruction_printing_class"]],
        instructions=read_tokens(core["instructions"], {}),
        core_kinds=read_kinds(core, {}),
        sets=[read_extended_set(paths[stem], identifier, name) for identifier, stem, name in EXTENDED_SETS],
        generators=read_generators(folder / "spir-v.xml"),
    )
