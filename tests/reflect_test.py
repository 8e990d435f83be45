"""The formats of `sheen reflect`, read back by their own parsers and compilers. SHEEN names the binary, and CXX the
C++ compiler."""

import json
import os
import struct
import subprocess
import unittest

from commands import ROOT, CommandTest

try:
    import jsonschema
    import yaml
except ImportError:
    jsonschema = yaml = None

needs_parsers = unittest.skipUnless(yaml, "install python3-jsonschema and python3-yaml")
EXAMPLES = ROOT / "examples" / "shaders"
PIPELINES = ROOT / "tests" / "files" / "pipeline"

NAMES = [
    *(b"true", b"1e3", b"null", b"~", b"0x10", b"- a: [b", b"# c", b" d ", b'e"f\\', b"g\nh\r\t\x1b\x7f", b"i\xff\xc3"),
    *("é\u0085\u2028\ufeff\uffff😀".encode(), b"\xed\xa0\x80", b"class", b"class_", b"same", b"same", b"same_2", b""),
    *(b"NULL", b"INT8_MAX", b"__x", b"std", b"padding_4", b"*/ ??/", b"Padded", b"Block", b"shader", b"linux"),
]

CONSTANTS = [
    ("OpTypeInt 64 0", "18446744073709551615", 18446744073709551615),
    ("OpTypeInt 64 1", "-9223372036854775808", -9223372036854775808),
    ("OpTypeInt 8 1", "-128", -128),
    ("OpTypeFloat 16", "-0x1p-24", -(2.0**-24)),
    ("OpTypeFloat 16", "65504", 65504.0),
    ("OpTypeFloat 16", "0x1p+16", "inf"),
    ("OpTypeFloat 32", "0.1", struct.unpack("f", struct.pack("f", 0.1))[0]),
    ("OpTypeFloat 32", "0x1.8p+128", "nan"),
    ("OpTypeFloat 32", "-0x1p+128", "-inf"),
    ("OpTypeFloat 64", "1e300", 1e300),
    ("OpTypeFloat 64", "-0.0", -0.0),
]

HEAD = 'OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main "main"\n'
MAIN = """%void = OpTypeVoid
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%start = OpLabel
OpReturn
OpFunctionEnd
"""

LAYOUTS = """#version 450
struct Light { vec3 color; };
layout(constant_id = 7) const int TAPS = 2;
layout(set = 1, binding = 3) uniform Scene {
    bool lit; float weights[2][3]; mat3 turn; layout(row_major) mat2x4 wide; Light Light_; Light lights[2];
    dvec3 far; float taps[TAPS];
} scene;
layout(binding = 0) buffer Points { uint count; vec3 points[]; };
layout(binding = 1) uniform sampler2D maps[TAPS * 2];
layout(binding = 2) buffer Tail { double total; float scale; float rest[]; };
layout(push_constant) uniform Push { layout(offset = 8) vec2 shift; } push;
void main() {}
"""

LAYOUT_CHECKS = """#include <type_traits>
using namespace demo;
static_assert(std::is_same_v<decltype(Scene::lit), std::uint32_t>);
static_assert(std::is_same_v<decltype(Scene::weights), Padded<float, 16>[2][3]>);
static_assert(std::is_same_v<decltype(Scene::turn), Padded<float[3], 16>[3]>);
static_assert(std::is_same_v<decltype(Scene::wide), Padded<float[2], 16>[4]>);
static_assert(offsetof(Scene, lights) == 240 && sizeof(Scene::lights) == 32 && offsetof(Scene, far_) == 288);
static_assert(sizeof(Scene::taps) == 5 * 16);
static_assert(Points::points_offset == 16 && sizeof(Points::points_element) == 16);
static_assert(Tail::rest_offset == 12 && sizeof(Tail) == 12);
static_assert(offsetof(Push, shift) == 8);
static_assert(bindings::scene.set == 1 && bindings::scene.binding == 3 && bindings::maps.count == 10);
static_assert(constant_ids::TAPS == 7);
"""

# The scalar layout puts a member where C++ would pad the struct before it, and HLSL puts one in an array's last stride.
TIGHT = """OpName %inner "Inner"
OpName %block "Block"
OpMemberDecorate %inner 0 Offset 0
OpMemberDecorate %inner 1 Offset 8
OpMemberDecorate %block 0 Offset 12
OpMemberDecorate %block 1 Offset 0
OpMemberDecorate %block 2 Offset 16
OpMemberDecorate %block 3 Offset 36
OpDecorate %array ArrayStride 16
OpDecorate %block Block
%float = OpTypeFloat 32
%double = OpTypeFloat 64
%uint = OpTypeInt 32 0
%two = OpConstant %uint 2
%array = OpTypeArray %float %two
%inner = OpTypeStruct %double %float
%block = OpTypeStruct %float %inner %array %float
%pointer = OpTypePointer Uniform %block
%variable = OpVariable %pointer Uniform
"""


def closed(schema):
    """The schema, changed to refuse any key that it does not describe."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return {key: closed(value) for key, value in schema.items()} | extra


class ReflectTest(CommandTest):
    def assemble(self, declarations):
        self.write("m.spvasm", HEAD.encode() + declarations + MAIN.encode())
        self.succeed("as", "m.spvasm", "-o", "m.spv")
        return "m.spv"

    def oddly_named(self):
        lines = [b'OpName %block "Block"', b'OpName %variable "no"']
        for index, name in enumerate(NAMES):
            quoted = name.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
            lines.append(b'OpMemberName %%block %d "%s"' % (index, quoted))
        lines += [b"OpMemberDecorate %%block %d Offset %d" % (index, 8 * index) for index in range(len(NAMES))]
        lines += [b"OpDecorate %block Block", b"%float = OpTypeFloat 32"]
        lines += [b"%block = OpTypeStruct" + b" %float" * len(NAMES), b"%pointer = OpTypePointer Uniform %block"]
        return self.assemble(b"\n".join([*lines, b"%variable = OpVariable %pointer Uniform\n"]))

    def tree(self, *arguments):
        """The JSON, which must fit the schema and be what the YAML says too."""
        tree = json.loads(self.succeed("reflect", "--format", "json", *arguments).decode(), parse_constant=self.fail)
        jsonschema.validate(tree, closed(json.loads((ROOT / "docs" / "reflection.schema.json").read_text())))
        self.assertEqual(repr(yaml.safe_load(self.succeed("reflect", "--format=yaml", *arguments))), repr(tree))
        return tree

    def compile_header(self, checks, *arguments):
        self.succeed("reflect", "--format", "cpp", "-o", "shader.h", *arguments)
        self.write("use.cpp", '#include "shader.h"\n' + checks)
        flags = ["-std=gnu++17", "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wpadded", "-Werror"]
        command = [os.environ.get("CXX", "c++"), *flags, "use.cpp"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr + self.read("shader.h").decode())

    @needs_parsers
    def test_runtime_effects_fit_the_schema(self):
        effects = ROOT / "examples" / "effects"
        ripple = self.tree(effects / "ripple.sksl")["modules"][0]["runtime_effect"]
        self.assertEqual(
            [(each["offset"], each["color"]) for each in ripple["uniforms"]][2:], [(12, False), (16, True)]
        )
        self.assertEqual(ripple["children"], [{"name": "image", "kind": "shader"}])
        duotone = self.tree("--to", "essl100", effects / "duotone.rtcf")["modules"][0]
        self.assertEqual((duotone["spirv_version"], duotone["runtime_effect"]["kind"]), ("", "colorfilter"))

    @needs_parsers
    def test_real_shaders_fit_the_schema(self):
        for name in ["blur.frag", "histogram.comp", "normals.geom", "particles.comp", "terrain.tesc"]:
            self.assertEqual(self.tree(EXAMPLES / name)["entry_points"][0]["name"], "main")

    @needs_parsers
    def test_the_gl_interface_fits_the_schema(self):
        links = ROOT / "tests" / "files" / "link"
        described = self.tree("--api", "gl", "--to", "essl300", links / "interface.vert")["modules"][0]["gl_interface"]
        color = described["uniforms"][0]["fields"][0]
        self.assertEqual(color["type"], {"name": "GL_FLOAT_VEC3", "value": 0x8B51})
        self.assertEqual(color["precision"], {"name": "GL_LOW_FLOAT", "value": 0x8DF0})
        self.assertEqual(["output_name" in item for item in described["attributes"]], [False, True])
        tree = self.tree("--api", "gl", "--to", "glsl450", links / "interface_blocks.geom")
        blocks = tree["modules"][0]["gl_interface"]["blocks"]
        self.assertEqual([block["size"] for block in blocks if block["kind"] != "in"], [48, None])

    @needs_parsers
    def test_the_stages_of_a_gl_program_share_their_layout(self):
        self.write("a.vert", "uniform mat4 view; uniform sampler2D heights; void main() { gl_Position = view[0]; }")
        self.write("a.frag", "uniform sampler2D map; uniform vec4 tint; void main() { gl_FragColor = tint; }")
        bindings = self.tree("--api", "gl", "a.vert", "a.frag")["descriptor_bindings"]
        self.assertEqual([member["name"] for member in bindings[0]["block"]["members"]], ["view", "tint"])
        self.assertEqual([binding["name"] for binding in bindings[1:]], ["heights", "map"])

    @needs_parsers
    def test_a_pipeline_has_one_layout(self):
        self.succeed("compile", PIPELINES / "agreeing.vert.glsl", "-o", "vert.spv")
        tree = self.tree("vert.spv", PIPELINES / "agreeing.frag")
        both = ["VERTEX", "FRAGMENT"]
        self.assertEqual(
            [(item["descriptor_type"], item["count"], item["stages"]) for item in tree["descriptor_bindings"]],
            [
                ("UNIFORM_BUFFER", 1, both),
                ("COMBINED_IMAGE_SAMPLER", 3, both),
                ("SAMPLER", 1, ["VERTEX"]),
                ("STORAGE_IMAGE", 1, ["FRAGMENT"]),
            ],
        )
        members = tree["descriptor_bindings"][0]["block"]["members"]
        self.assertEqual([(member["name"], member["read"]) for member in members], [("eye", True), ("view", True)])
        self.assertEqual(
            tree["push_constant_ranges"],
            [{"stages": ["VERTEX"], "offset": 0, "size": 16}, {"stages": ["FRAGMENT"], "offset": 16, "size": 4}],
        )

    @needs_parsers
    def test_names_stay_text(self):
        binding = self.tree(self.oddly_named())["descriptor_bindings"][0]
        self.assertEqual(binding["name"], "no")
        names = [member["name"] for member in binding["block"]["members"]]
        self.assertEqual(names, [name.decode(errors="replace") for name in NAMES])

    def test_names_cannot_break_the_table(self):
        rows = self.succeed("reflect", self.oddly_named()).decode().split("bytes\n")[1].splitlines()
        self.assertEqual(len(rows), 1 + len(NAMES))
        self.assertNotRegex("".join(rows), r"[\x00-\x1f\x7f-\x9f]")

    def test_names_become_distinct_identifiers(self):
        offsets = {name: 8 * NAMES.index(name.encode()) for name in ["true", "1e3", "class", "padding_4"]}
        members = zip(["true_", "n1e3", "class_", "padding_4"], offsets.values(), strict=True)
        checks = "".join(f"static_assert(offsetof(shader::Block_type, {name}) == {at});\n" for name, at in members)
        self.compile_header(checks, self.oddly_named())
        self.assertEqual(self.read("shader.h").count(b"static_assert(offsetof("), len(NAMES))

    @needs_parsers
    def test_numbers_are_exact(self):
        types = sorted({row[0] for row in CONSTANTS})
        lines = [f"OpDecorate %c{index} SpecId {index}" for index in range(len(CONSTANTS))]
        lines += [f"%t{index} = {text}" for index, text in enumerate(types)]
        lines += [f"%c{at} = OpSpecConstant %t{types.index(row[0])} {row[1]}" for at, row in enumerate(CONSTANTS)]
        constants = self.tree(self.assemble("\n".join([*lines, ""]).encode()))["specialization_constants"]
        self.assertEqual(repr([item["value"] for item in constants]), repr([row[2] for row in CONSTANTS]))

    def test_structs_lie_as_blocks_do(self):
        self.write("a.comp", LAYOUTS)
        self.compile_header(LAYOUT_CHECKS, "a.comp", "--set", "TAPS=5", "--namespace", "demo")

    def test_layouts_that_are_tighter_than_those_of_cpp(self):
        checks = "static_assert(sizeof(shader::Inner) == 12 && sizeof(shader::Block::member2) == 20);\n"
        self.compile_header(checks + "static_assert(sizeof(shader::Block) == 40);\n", self.assemble(TIGHT.encode()))

    def test_modules_are_checked_against_each_other_without_lines(self):
        self.succeed("compile", PIPELINES / "mistakes.vert.glsl", "-o", "v.spv")
        self.succeed("compile", PIPELINES / "mistakes.frag", "-o", "f.spv")
        self.write("out.txt", "kept")
        result = self.sheen("reflect", "f.spv", "v.spv", "-o", "out.txt")
        self.assertEqual((result.returncode, self.read("out.txt")), (1, b"kept"))
        self.assertIn(b"f.spv: error: the vertex stage has no output for the input 'absent'", result.stderr)
        self.assertIn(b"[binding-type-conflict]", result.stderr)

    def test_an_initializer_writes_its_output(self):
        head = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" %shade
OpDecorate %shade Location 0
%float = OpTypeFloat 32
%pointer = OpTypePointer Output %float
%one = OpConstant %float 1
%shade = OpVariable %pointer Output"""
        self.write("b.frag", "#version 450\nlayout(location = 0) in float v;\nvoid main() { gl_FragDepth = v; }\n")
        for initializer, status in (("%one", 0), ("", 1)):
            self.write("v.spvasm", f"{head} {initializer}\n{MAIN}")
            self.succeed("as", "v.spvasm", "-o", "v.spv")
            result = self.sheen("reflect", "v.spv", "b.frag")
            self.assertEqual((result.returncode, b"[unwritten-output]" in result.stderr), (status, status == 1))

    def test_check_joins_only_the_stages_of_one_pipeline(self):
        vertex, fragment = PIPELINES / "mistakes.vert.glsl", PIPELINES / "mistakes.frag"
        self.succeed("check", vertex, fragment, "a.frag")
        self.write("a.comp", "#version 450\nlayout(set = 1, binding = 2) buffer B { int n; };\nvoid main() { n++; }\n")
        self.succeed("check", vertex, "a.frag", "a.comp")
        self.assertEqual(self.sheen("check", "a.comp", vertex, "a.comp", fragment).returncode, 1)
        self.succeed("check", EXAMPLES / "mesh.vert", EXAMPLES / "mesh.frag")

    def test_opengl_numbers_each_kind_of_resource_apart(self):
        self.write("b.vert", "#version 450\nlayout(binding = 0) uniform B { vec4 v; };\nvoid main() {}\n")
        self.write("b.frag", "#version 450\nlayout(binding = 0) uniform sampler2D map;\nvoid main() {}\n")
        self.succeed("check", "--target-env=opengl", "b.vert", "b.frag")
        self.assertEqual(self.sheen("check", "b.vert", "b.frag").returncode, 1)

    def test_wrong_command_lines(self):
        self.fail_with(2, "no input files", "reflect")
        self.fail_with(2, "text, json, yaml, cpp", "reflect", "--format", "xml", "a.frag")
        self.fail_with(2, "also an input", "reflect", "a.frag", "-o", "a.frag")
        self.fail_with(2, "neither -E nor -S", "reflect", "-S", "a.frag")
        self.fail_with(1, "missing.spv", "reflect", "missing.spv")


if __name__ == "__main__":
    unittest.main()
