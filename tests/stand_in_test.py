"""Runs the same command lines through each stand-in and its original, and compares what a build would see."""

import json
import re
import shlex
import shutil
import struct
import subprocess
import unittest
from pathlib import Path

from commands import MAGIC, ROOT, SHEEN, CommandTest
from judges import HOW_TO_GET_JUDGES, JUDGES

STAND_INS = Path(SHEEN).parent / "compat"
SOURCES = ROOT / "tests" / "stand_ins" / "sources"

GLSLC = """
    plain.frag
    -c plain.frag plain.vert
    plain.frag plain.vert
    -c plain.frag plain.vert -o one.spv
    -c plain.frag broken.frag plain.vert
    -S plain.frag
    -S plain.frag -o -
    plain.frag -o -
    -E including.comp -Ilib
    -fshader-stage=compute -std=450 -c bare.glsl
    -fshader-stage=frag - <plain.frag
    -c bare.glsl
    absent.frag
    plain.frag --unheard-of
    plain.frag -o absent/a.spv
    -x glsl -fentry-point=main plain.frag
    including.comp
    including.comp -I lib -DWIDTH=32
    -M including.comp -Ilib
    -MM including.comp -Ilib -o rule.d
    -M including.comp -Ilib -MT other
    -MD -c including.comp -Ilib
    -MD -MF rule.d including.comp -Ilib -o out.spv
    -MD -S including.comp -Ilib
    -M -S including.comp -Ilib
    -MD -E including.comp -Ilib -o out.i
    -MD -MF rule.d -E including.comp -Ilib -o out.i
    -M empty.spvasm
    -mfmt=bin plain.frag
    -mfmt=c plain.frag -o plain.inc
    -mfmt=num plain.frag -o plain.inc
    -mfmt=c -S plain.frag
    unnumbered.frag
    unnumbered.frag -fauto-bind-uniforms -fauto-map-locations
    unnumbered.frag -fauto-bind-uniforms -fauto-map-locations -fubo-binding-base 7 -fssbo-binding-base 20
    kinds.frag -fsampler-binding-base 10 -ftexture-binding-base 20 -fimage-binding-base 30 -fauto-bind-uniforms
    kinds.frag -fubo-binding-base frag 40 -fssbo-binding-base vert 50 -fauto-bind-uniforms
    kinds.frag -fcbuffer-binding-base 40 -fauto-bind-uniforms
    kinds.frag -fauto-combined-image-sampler
    separate.frag -fauto-combined-image-sampler -fauto-bind-uniforms -ftexture-binding-base 10
    plain.frag -fmax-id-bound=5000000
    limited.comp
    limited.comp '-flimit=MaxDrawBuffers 5'
    limited.comp -flimit-file limits.conf
    plain.frag -fnan-clamp
    plain.vert -finvert-y
    plain.frag -O -g
    plain.frag -O -g -fpreserve-bindings
    plain.vert -Os -g
    plain.frag --target-env=vulkan1.2
    plain.frag --target-env=vulkan1.1 --target-spv=spv1.4
    plain.vert --target-env=opengl
    warning.frag
    warning.frag -w
    warning.frag -Werror
    empty.spvasm
    -c empty.spvasm plain.vert
    --version
    --show-limits
"""

GLSLANG = """
    plain.frag
    old.frag
    -d old.frag
    broken.frag
    warning.frag
    absent.frag
    bare.glsl
    plain.frag --unheard-of
    plain.frag -o out.spv
    -V plain.frag
    -V plain.vert plain.frag
    -V --quiet plain.frag -o out.spv
    -V -s broken.frag
    -V broken.frag
    -G plain.vert
    --target-env vulkan1.3 plain.frag
    -V --target-env spirv1.4 plain.frag
    --client vulkan100 plain.frag
    -V -S comp --glsl-version 450 bare.glsl
    -V --stdin -S frag <plain.frag
    -V plain.frag -e shade --source-entrypoint main
    -V including.comp -Ilib -DWIDTH=32
    -V including.comp -Ilib -DWIDTH=32 -UWIDTH
    -V including.comp -Ilib '-P#define WIDTH 16'
    -V including.comp -Ilib --depfile rule.d -o out.spv
    -E including.comp -Ilib
    -V -x plain.frag -o plain.inc
    -V --vn words plain.frag -o plain.inc
    -V -g plain.frag
    -V -gVS plain.frag
    -V -g0 plain.vert
    -V -g0 -g plain.vert
    -V --amb --auto-sampled-textures --stb 10 --scsb 30 separate.frag
    -V -Od --nan-clamp --spirv-val plain.frag
    -V -Os plain.vert
    -V unnumbered.frag
    -V --amb --aml unnumbered.frag
    -V --amb --aml --sub 7 --shift-ssbo-binding frag 20 unnumbered.frag
    -V --ssb 10 --stb 20 --sib 30 --sbb 50 kinds.frag
    -V --shift-UBO-binding 40 1 60 0 kinds.frag
    -V --amb --aml unnumbered.frag --resource-set-binding frag 3
    -V limited.comp
    -V limited.comp limits.conf
    -V loose.vert
    -V -R --amb loose.vert
    -V -R --sdub Globals 2 3 loose.vert
    -V -R counting.comp
    -V -R --amb gathering.frag
    -V -R --amb --sub 1 gathering.frag
    -V -R --amb --sub 10 --resource-set-binding 2 loose.vert
    -V -R --sdub Globals 2 3 --sub 10 loose.vert
    -V -R --sbb 30 --resource-set-binding 2 counting.comp
    -V caller.frag
    -V caller.frag callee.frag
    -l caller.frag callee.frag
    -l callee.frag
    -l plain.vert plain.frag
    --version
"""

SPIRV_TOOLS = """
    spirv-as empty.spvasm
    spirv-as empty.spvasm --target-env vulkan1.1 -o -
    spirv-as -o piped.spv <empty.spvasm
    spirv-as plain.frag
    spirv-as absent.spvasm
    spirv-as --unheard-of empty.spvasm
    spirv-dis plain.spv
    spirv-dis --raw-id --no-header plain.spv -o plain.spvasm
    spirv-dis damaged.spv -o damaged.spvasm
    spirv-dis absent.spv
    spirv-val plain.spv
    spirv-val --target-env vulkan1.0 <plain.spv
    spirv-val invalid.spv
    spirv-val absent.spv
    spirv-opt -O plain.spv -o out.spv
    spirv-opt -O --preserve-bindings plain.spv -o out.spv
    spirv-opt -Os plain.spv -o plain.spv
    spirv-opt plain.spv
    spirv-opt -O invalid.spv -o -
    spirv-opt --unheard-of plain.spv -o out.spv
    spirv-opt --strip-debug plain.spv -o out.spv
    spirv-opt --freeze-spec-const plain.spv -o out.spv
    spirv-opt --set-spec-const-default-value 4:0.5 plain.spv -o out.spv
    spirv-opt --set-spec-const-default-value '0:0xFFFFFFFF 1:010 2:010 010:0x80000000' constants.spv -o out.spv
    spirv-opt --set-spec-const-default-value '0:-010 0x1:0xFFFFFFFF 8:0x7FFFFFFF' constants.spv -o out.spv
    spirv-opt --merge-return --inline-entry-points-exhaustive --ssa-rewrite --ccp plain.spv -o out.spv
    spirv-opt --eliminate-dead-code-aggressive --compact-ids plain.spv -o -
"""


def is_built_in(item):
    return isinstance(item, dict) and (item.get("built_in") or item.get("type") == "gl_PerVertex")


def essentials(value):
    """Reflection, less what depends on how a compiler numbers and orders its declarations."""
    if isinstance(value, dict):
        return {key: essentials(item) for key, item in value.items() if key != "spirv_id"}
    if isinstance(value, list):
        items = [essentials(item) for item in value if not is_built_in(item)]
        return sorted(items, key=json.dumps) if items and isinstance(items[0], dict) else items
    return value


class StandInTest(CommandTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCES, self.folder / "sources")

    def run_line(self, programs, line):
        """Gives the result, and the files that are new or changed."""
        folder = self.folder / "run"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.folder / "sources", folder)
        before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        command, _, piped = line.partition(" <")
        name, *arguments = shlex.split(command)
        given = (folder / piped).read_bytes() if piped else b""
        result = subprocess.run(
            [programs / name, *arguments], cwd=folder, input=given, capture_output=True, timeout=60, check=False
        )
        after = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        return result, {path.name: data for path, data in after.items() if before.get(path) != data}

    def meaning(self, data):
        """What two programs must agree on, of a file or a stream."""
        if b"0x07230203" in data:
            words = [int(word, 16) for word in re.findall(rb"0x[0-9a-f]{8}", data)]
            frame = re.sub(rb"//.*|0x[0-9a-f]{8},?|\s", b"", data)
            return frame, self.meaning(struct.pack(f"={len(words)}I", *words))
        if data.startswith(b"; SPIR-V"):
            return "assembly", self.meaning(self.succeed("as", "-o", "-", input=data))
        if data.startswith(MAGIC):
            self.succeed("val", input=data)
            return data[4:8], essentials(json.loads(self.succeed("reflect", "--format=json", "-", input=data)))
        if re.fullmatch(rb"[\w.]+: .*\n", data) and b"rror" not in data:
            return sorted(data.split())
        return bool(data.strip())

    def observe(self, programs, line):
        result, files = self.run_line(programs, line)
        return {
            "status": result.returncode,
            "files": {name: self.meaning(data) for name, data in files.items()},
            # The originals differ in where they complain of a wrong command line, which no build depends on.
            "output": self.meaning(result.stdout) if result.returncode != 1 else None,
            "errors": bool(result.stderr) if result.returncode != 1 else None,
        }

    def compare(self, prefix, table):
        if not (JUDGES / "bin" / "glslc").exists():
            self.skipTest(f"the originals are missing: {HOW_TO_GET_JUDGES}")
        for row in table.strip().splitlines():
            line = prefix + row.strip()
            with self.subTest(line):
                self.assertEqual(self.observe(STAND_INS, line), self.observe(JUDGES / "bin", line))

    def test_glslc(self):
        self.compare("glslc ", GLSLC)

    def test_glslang(self):
        self.compare("glslangValidator ", GLSLANG)
        self.compare("glslang ", "-V plain.frag")

    def test_spirv_tools(self):
        module = self.module("sources/plain.frag")
        self.write("sources/plain.spv", module)
        self.write("sources/constants.spv", self.module("sources/constants.comp"))
        self.write("sources/damaged.spv", module[:20] + struct.pack("=I", 0x7FFF0011))
        self.succeed("as", "sources/invalid.spvasm", "-o", "sources/invalid.spv")
        self.compare("", SPIRV_TOOLS)

    def test_glslang_prints_spirv_dis_text_for_its_own(self):
        result, files = self.run_line(STAND_INS, "glslang -H plain.vert")
        self.assertEqual(result.stdout, self.succeed("dis", input=files["vert.spv"]))

    def test_glslang_takes_the_client_before_or_after_the_wish_for_assembly(self):
        before, _ = self.run_line(STAND_INS, "glslang -G -H plain.vert")
        after, _ = self.run_line(STAND_INS, "glslang -H -G plain.vert")
        self.assertEqual((after.returncode, after.stdout), (0, before.stdout))

    def places(self, line):
        """The set and the binding of each descriptor that a command line makes, by file."""
        result, files = self.run_line(STAND_INS, line)
        self.assertEqual(result.returncode, 0, result.stderr)
        places = {}
        for name, data in files.items():
            tree = json.loads(self.succeed("reflect", "--format=json", "-", input=data))
            places[name] = sorted((each["set"], each["binding"]) for each in tree["descriptor_bindings"])
        return places

    def test_gathered_blocks_share_no_binding_with_an_automatic_one(self):
        self.write(
            "sources/mixed.frag",
            "#version 450\nuniform vec2 at; uniform sampler2D map; layout(binding = 0) uniform atomic_uint count;\n"
            "layout(location = 0) out vec4 color;\n"
            "void main() { color = texture(map, at) + atomicCounterIncrement(count); }\n",
        )
        for flags in ("", "--sdub Globals 0 0"):
            with self.subTest(flags):
                places = self.places(f"glslang -V -R --amb {flags} mixed.frag")
                self.assertEqual(places, {"frag.spv": [(0, 0), (0, 1), (0, 2)]})

    def test_a_loose_struct_uses_up_bindings(self):
        for flags, bindings in (("", [0, 2, 6]), ("-fubo-binding-base 10", [0, 1, 14])):
            with self.subTest(flags):
                places = self.places(f"glslc --target-env=opengl -fauto-bind-uniforms {flags} structs.frag")
                self.assertEqual(places, {"a.spv": [(0, binding) for binding in bindings]})

    def test_linking_nothing_is_no_failure(self):
        result, files = self.run_line(STAND_INS, "glslc -S --link empty.spvasm")
        self.assertEqual((result.returncode, files), (0, {}))

    def test_each_flag_of_the_originals_is_known(self):
        if not (JUDGES / "bin" / "glslc").exists():
            self.skipTest(f"the originals are missing: {HOW_TO_GET_JUDGES}")
        unlisted = "--code-sink --eliminate-dead-members --fix-opextinst-opcodes --fix-storage-class"
        unlisted += " --interpolate-fixup --remove-dont-inline"
        for name in ("glslc", "glslang", "spirv-as", "spirv-dis", "spirv-val", "spirv-opt"):
            manual = subprocess.run([JUDGES / "bin" / name, "--help"], capture_output=True, text=True, check=False)
            flags = re.findall(r"(?m)(?:^ {1,2}|\| )(--?[A-Za-z][\w-]*(?![\w{-])=?)", manual.stdout)
            self.assertIn("--version", flags)
            for flag in flags + (unlisted.split() if name == "spirv-opt" else []):
                with self.subTest(f"{name} {flag}"):
                    command = [STAND_INS / name, flag + "1" if flag.endswith("=") else flag]
                    result = subprocess.run(command, cwd=self.folder, input=b"", capture_output=True, check=False)
                    self.assertNotIn(b"unknown flag", result.stderr)

    def test_linked_stages_keep_the_shifts_and_the_default_set(self):
        shared = "#version 450\nuniform Shared { vec4 value; };\n"
        self.write("sources/pair.vert", shared + "void main() { gl_Position = value; }\n")
        self.write(
            "sources/pair.frag",
            shared + "layout(binding = 1) uniform sampler2D map; layout(location = 0) out vec4 color;\n"
            "void main() { color = texture(map, value.xy); }\n",
        )
        places = self.places("glslang -V -R --amb --sub 10 --rsb 2 pair.vert pair.frag")
        self.assertEqual(places, {"vert.spv": [(2, 10)], "frag.spv": [(2, 1), (2, 10)]})
        places = self.places("glslc -c --link -fubo-binding-base 10 pair.vert pair.frag")
        self.assertEqual(places, {"pair.vert.spv": [(0, 10)], "pair.frag.spv": [(0, 1), (0, 10)]})

    def test_editors_find_glslangs_errors(self):
        checked, _ = self.run_line(STAND_INS, "glslangValidator broken.frag")
        self.assertRegex(checked.stdout, rb"(?m)^ERROR: 0:3: 'missing'")
        compiled, _ = self.run_line(STAND_INS, "glslangValidator -V broken.frag")
        self.assertRegex(compiled.stdout + compiled.stderr, rb"(?m)^ERROR: broken.frag:3: 'missing'")

    def test_what_cannot_be_honoured_is_refused_by_name(self):
        self.write("sources/a.hlsl", "")
        cases = {
            "glslc -x hlsl plain.frag": "hlsl",
            "glslc -fshader-stage=frag a.hlsl": "HLSL",
            "glslc -fhlsl-iomap plain.frag": "-fhlsl-iomap",
            "glslang -V -D plain.frag": "HLSL",
            "glslang -V -q plain.frag": "-q",
            "spirv-opt --relax-float-ops plain.frag -o out.spv": "--relax-float-ops",
        }
        for line, words in cases.items():
            with self.subTest(line):
                result, files = self.run_line(STAND_INS, line)
                self.assertEqual((result.returncode, files), (1, {}))
                self.assertIn(words, result.stderr.decode())

    def test_the_library_exports_what_the_original_does(self):
        original = JUDGES / "lib" / "libshaderc.so.1"
        if not original.exists():
            self.skipTest(f"libshaderc is missing: {HOW_TO_GET_JUDGES}")
        ours, theirs = (
            subprocess.check_output(["nm", "-D", "--defined-only", "-j", path], text=True).split()
            for path in (STAND_INS / "libshaderc.so.1", original)
        )
        self.assertEqual(ours, [name for name in theirs if name.startswith("shaderc_")])


if __name__ == "__main__":
    unittest.main()
