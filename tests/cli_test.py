"""Runs the sheen binary as a user or a build script would."""

import os
import pty
import resource
import signal
import stat
import struct
import subprocess
import unittest
from pathlib import Path

from commands import BROKEN, EMPTY, MAGIC, ROOT, SHEEN, VERBS, CommandTest

VERTEX, FRAGMENT, COMPUTE = 0, 4, 5


def execution_model(module):
    words = struct.unpack(f"={len(module) // 4}I", module)
    at = 5
    while words[at] & 0xFFFF != 15:
        at += words[at] >> 16
    return words[at + 1]


def holds_a_file_in(process, folder):
    try:
        return any(os.readlink(link).startswith(f"{folder}/") for link in Path(f"/proc/{process}/fd").iterdir())
    except OSError:
        return False


class Usage(CommandTest):
    def test_help_has_an_example(self):
        for arguments in (["--help"], ["-h"], ["compile", "--help"], *([verb, "-h"] for verb in VERBS)):
            self.assertIn(b"Example:\n  sheen ", self.succeed(*arguments))

    def test_the_manual_has_every_flag_that_help_lists(self):
        manual = (ROOT / "docs" / "command-line.md").read_text()
        lines = b"".join(self.succeed(verb, "--help") for verb in VERBS).decode().splitlines()
        flags = [line.split()[0].split("=")[0] for line in lines if line.startswith("  -")]
        self.assertIn("--target-env", flags)
        self.assertEqual([flag for flag in flags if f"`{flag}" not in manual], [])

    def test_version(self):
        self.assertRegex(self.succeed("--version"), rb"^sheen \d+\.\d+\.\d+\n$")
        self.assertEqual(self.succeed("compile", "--version"), self.succeed("--version"))

    def test_no_verb_gives_the_help_as_an_error(self):
        result = self.sheen()
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b"Usage:", result.stderr)

    def test_wrong_verbs(self):
        self.fail_with(2, "'a.frag' is not a verb", "a.frag")
        self.fail_with(2, "no input files", "compile")

    def test_wrong_flags_are_named_and_nothing_is_written(self):
        cases = {
            "--frobnicate": "unknown flag '--frobnicate'",
            "-Wall2": "unknown flag '-Wall2'",
            "-o": "'-o' needs a value",
            "--target-env=": "'--target-env' needs a value",
            "--target-env=vulkan9": "cannot take 'vulkan9': use one of vulkan, vulkan1.0",
            "--target-spv=1.3": "spv1.3",
            "-fshader-stage=pixel": "cannot take 'pixel'",
            "-xhlsl": "cannot take 'hlsl'",
            "--to=dxil": "cannot take 'dxil'",
            "--slot=lights": "NAME=GROUP:SLOT",
            "--shader-model=5.0": "use 5.1, or 6.0 to 6.9",
            "--max-iterations=100000": "99999 is the most",
            "--api=metal": "cannot take 'metal'",
            "--ext=GL_EXT_unheard_of": "'GL_EXT_unheard_of' is not an extension",
            "-flimit=MaxDrawBuffers": "'MaxDrawBuffers' must be followed by a whole number",
            "-flimit=MaxDrawBuffers 4x": "'MaxDrawBuffers' must be followed by a whole number",
            "-flimit=MaxColours=4": "'MaxColours' is not the name of a limit",
            "-std=451": "'451'",
            "-D1x=2": "'1x'",
            "-O3": "unknown flag '-O3'",
            "-mfmt=hex": "cannot take 'hex'",
            "-fhlsl-offsets": "'-fhlsl-offsets' is not supported",
        }
        for flag, words in cases.items():
            with self.subTest(flag):
                self.fail_with(2, words, "compile", "a.frag", flag)
        self.assertEqual(self.files(), ["a.frag"])

    def test_flags_that_name_the_defaults_change_nothing(self):
        flags = ["-O0", "-x", "glsl", "--api", "vulkan", "--to=spirv", "--target-env", "vulkan", "-c"]
        self.assertEqual(self.module(*flags, "a.frag"), self.module("a.frag"))

    def test_a_file_may_look_like_a_flag(self):
        self.write("-x.frag", EMPTY)
        self.succeed("compile", "-c", "--", "-x.frag")
        self.assertIn("-x.frag.spv", self.files())


class Options(CommandTest):
    def test_the_environment_picks_the_spirv_version(self):
        for environment, minor in {"vulkan1.0": 0, "vulkan1.1": 3, "vulkan1.2": 5, "vulkan1.3": 6}.items():
            module = self.module("a.frag", f"--target-env={environment}")
            self.assertEqual(module[4:8], struct.pack("=I", 0x10000 | minor << 8))
            self.validate(module, environment)
        self.validate(self.module("a.frag", "--target-env=opengl"), "opengl4.5")
        self.validate(self.module("a.frag", "--target-spv=spv1.4", "--target-env=vulkan1.4"), "vulkan1.1spv1.4")

    def test_the_stage_comes_from_the_flag_then_the_pragma_then_the_ending(self):
        self.write("b.vert.glsl", EMPTY)
        self.write("c.frag", "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n")
        self.assertEqual(execution_model(self.module("a.frag")), FRAGMENT)
        self.assertEqual(execution_model(self.module("b.vert.glsl")), VERTEX)
        self.assertEqual(execution_model(self.module("c.frag")), COMPUTE)
        self.assertEqual(execution_model(self.module("-fshader-stage=vert", "c.frag")), VERTEX)
        self.assertEqual(execution_model(self.module("c.frag", "-fshader-stage=vert")), VERTEX)

    def test_a_stage_flag_holds_for_the_inputs_that_follow(self):
        self.write("b.glsl", EMPTY)
        self.succeed("compile", "-c", "a.frag", "-fshader-stage=vertex", "b.glsl")
        self.assertEqual([execution_model(self.read(name)) for name in ("a.frag.spv", "b.spv")], [FRAGMENT, VERTEX])

    def test_macros_apply_in_order(self):
        self.write("m.frag", "#version 450\nA B [C] D F(1)\n")
        text = self.succeed("compile", "-E", "-DA=x=y", "-D", "B=2", "-DC", "-DD=4", "-UD", "-DF(a)=a+a", "m.frag")
        self.assertIn(b"x=y2[]D1+1", b"".join(text.split()))

    def test_the_language_version_can_be_forced(self):
        self.write("v.frag", "#if __VERSION__ != 310 || !defined(GL_ES)\n#error wrong\n#endif\nvoid main() {}\n")
        self.succeed("check", "-std=310es", "v.frag")

    def test_warning_flags(self):
        self.write("w.frag", "#version 450\nvoid main() { int unused; }\n")
        self.succeed("check", "-Werror", "w.frag")
        self.succeed("check", "-w", "-Wall", "w.frag")
        warned = self.sheen("check", "-Wall", "w.frag")
        self.assertEqual(warned.returncode, 0)
        self.assertIn(b"w.frag:2:19: warning:", warned.stderr)
        self.assertEqual(self.sheen("compile", "-Wall", "-Werror", "w.frag").returncode, 1)
        self.assertNotIn("a.spv", self.files())

    def errors_on_a_terminal(self, *flags, **variables):
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        self.sheen("check", *flags, "bad.frag", stderr=terminal, env={"TERM": "xterm", **variables})
        return os.read(reader, 4096)

    def test_colour(self):
        self.write("bad.frag", BROKEN)
        self.assertIn(b"\x1b[", self.errors_on_a_terminal())
        self.assertNotIn(b"\x1b[", self.errors_on_a_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b[", self.errors_on_a_terminal("-fdiagnostics-color=never"))
        self.assertNotIn(b"\x1b[", self.sheen("check", "bad.frag").stderr)
        self.assertIn(b"\x1b[", self.sheen("check", "-fdiagnostics-color=always", "bad.frag").stderr)


class Inputs(CommandTest):
    def test_standard_input(self):
        padded = (EMPTY + "// padding\n" * 20000).encode()
        self.assertEqual(self.module("-fshader-stage=frag", "-", input=padded), self.module("a.frag"))
        self.assertIn(b"<stdin>:2:", self.sheen("check", "-fshader-stage=frag", "-", input=BROKEN.encode()).stderr)

    def test_unreadable_inputs(self):
        (self.folder / "folder.frag").mkdir()
        self.fail_with(1, "cannot read 'gone.frag': No such file", "compile", "gone.frag")
        self.fail_with(1, "cannot read 'folder.frag': Is a directory", "reflect", "folder.frag")
        os.truncate(self.write("huge.frag", ""), 300 << 20)
        self.fail_with(1, "larger than 256 MiB", "compile", "huge.frag")

    def test_binary_files(self):
        self.write("picture.frag", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
        self.write("module.spv", self.module("a.frag"))
        self.fail_with(1, "binary", "compile", "picture.frag")
        self.fail_with(1, "SPIR-V", "compile", "-E", "module.spv")

    def test_one_failure_does_not_stop_the_rest(self):
        self.write("bad.frag", BROKEN)
        result = self.sheen("compile", "-c", "gone.frag", "bad.frag", "a.frag")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, rb"(?s)gone\.frag.*bad\.frag:2:15: error")
        self.assertEqual(self.files(), ["a.frag", "a.frag.spv", "bad.frag"])

    def test_check_writes_nothing(self):
        self.assertEqual(self.succeed("check", "a.frag", "-o", "out.spv"), b"")
        self.assertEqual(self.files(), ["a.frag"])

    def test_check_knows_what_a_text_target_lacks(self):
        self.write("d.comp", "#version 450\nlayout(binding = 0) buffer B { double d; };\nvoid main() { d = 1; }\n")
        self.succeed("compile", "d.comp", "-o", "d.spv")
        for name in ("d.comp", "d.spv"):
            self.assertEqual(self.succeed("check", "--to", "glsl450", name), b"")
            result = self.sheen("check", "--to", "wgsl", name)
            self.assertEqual(result.returncode, 1)
            self.assertIn(b"WGSL lacks 'double'", result.stderr)

    def test_check_and_reflect_take_what_a_text_target_takes(self):
        self.write("a.vert", EMPTY)
        self.write(
            "sum.frag",
            "#version 450\n#extension GL_KHR_shader_subgroup_arithmetic : require\n"
            "layout(location = 0) out vec4 color;\nvoid main() { color = subgroupAdd(gl_FragCoord); }\n",
        )
        for verb in (["check"], ["reflect"], ["compile", "--link"]):
            for environment in ("vulkan", "opengl"):
                self.succeed(*verb, f"--target-env={environment}", "--to", "glsl450", "a.vert", "sum.frag")

    def test_the_examples_are_valid_and_free_of_warnings(self):
        shaders = [path for path in (ROOT / "examples" / "shaders").iterdir() if path.suffix != ".glsl"]
        self.assertEqual(len({path.suffix for path in shaders}), 6)
        for shader in shaders:
            with self.subTest(shader.name):
                self.validate(self.module("-Wall", shader), "vulkan1.0")


class Includes(CommandTest):
    def expand(self, directives, *flags):
        self.write("src/main.frag", "#version 450\n" + directives)
        lines = self.succeed("compile", "-E", *flags, "src/main.frag").decode().splitlines()
        return " ".join(line for line in lines if not line.startswith("#")).split()

    def test_the_order_of_search(self):
        for name in ("src/x.h", "one/x.h", "two/x.h", "two/y.h"):
            self.write(name, name.replace("/", "_").removesuffix(".h"))
        (self.folder / "one/y.h").mkdir()
        directives = '#include "x.h"\n#include <x.h>\n#include "y.h"\n'
        self.assertEqual(self.expand(directives, "-Ione", "-I", "two/"), ["src_x", "one_x", "two_y"])

    def test_a_nested_include_is_beside_its_includer(self):
        self.write("src/lib/outer.h", '#include "inner.h"\n')
        self.write("src/lib/inner.h", "near")
        self.write("src/inner.h", "far")
        self.assertEqual(self.expand('#include "lib\\outer.h"\n'), ["near"])

    def test_pragma_once_holds_however_the_file_is_reached(self):
        once = self.write("src/lib/once.h", "#pragma once\nonce\n")
        (self.folder / "src/link.h").symlink_to(once)
        paths = ["lib/once.h", "./lib//once.h", "lib/../lib/once.h", "link.h", once]
        self.assertEqual(self.expand("".join(f'#include "{path}"\n' for path in paths)), ["once"])

    def test_a_step_up_from_a_linked_folder_follows_the_link(self):
        self.write("far/deep/outer.h", '#include "../x.h"\n')
        self.write("far/x.h", "right")
        self.write("src/x.h", "wrong")
        (self.folder / "src/linked").symlink_to(self.folder / "far/deep")
        self.assertEqual(self.expand('#include "linked/outer.h"\n'), ["right"])

    def test_a_missing_include_says_where_it_was_sought(self):
        self.write("src/main.frag", '#version 450\n#include "gone.h"\nvoid main() {}\n')
        result = self.sheen("check", "-Ilib", "src/main.frag")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, rb"src/main.frag:2:\d+: error: .*gone.h.*'src/', 'lib'")

    def test_a_pipe_is_not_included(self):
        os.mkfifo(self.folder / "pipe.h")
        self.write("p.frag", '#version 450\n#include "pipe.h"\nvoid main() {}\n')
        self.assertEqual(self.sheen("check", "p.frag").returncode, 1)


class Outputs(CommandTest):
    def test_default_names(self):
        self.write("sub/b.vert", EMPTY)
        self.succeed("compile", "a.frag")
        self.succeed("compile", "-c", "sub/b.vert")
        self.assertEqual(self.files(), ["a.frag", "a.spv", "b.vert.spv", "sub/b.vert"])
        self.assertEqual(self.read("a.spv"), self.module("a.frag"))

    def test_several_inputs_go_to_a_folder_under_their_paths(self):
        self.write("sub/a.frag", EMPTY)
        absolute = self.write("sub/b.vert.glsl", EMPTY)
        self.succeed("compile", "a.frag", "./sub/a.frag", absolute, "-o", "out/deep")
        self.succeed("compile", "a.frag", "-o", "out/one/")
        expected = ["out/deep/a.frag.spv", "out/deep/sub/a.frag.spv", "out/deep/sub/b.vert.spv", "out/one/a.frag.spv"]
        self.assertEqual([name for name in self.files() if name.startswith("out")], expected)

    def test_an_output_stays_inside_its_folder(self):
        self.succeed("compile", f"../{self.folder.name}/a.frag", "-o", "out/")
        self.assertEqual(self.files(), ["a.frag", f"out/{self.folder.name}/a.frag.spv"])

    def test_clashing_outputs_are_refused(self):
        self.write("sub/a.frag", EMPTY)
        self.fail_with(2, "would both be written to 'a.frag.spv'", "compile", "-c", "a.frag", "sub/a.frag")
        self.fail_with(2, "would both be written", "compile", "a.frag", "sub/a.frag", "-o", "-")
        self.fail_with(2, "is also an input", "compile", "a.frag", "-o", "./a.frag")
        self.assertEqual(self.files(), ["a.frag", "sub/a.frag"])
        self.assertEqual(self.read("a.frag"), EMPTY.encode())

    def test_a_refused_input_leaves_the_old_output(self):
        self.write("bad.frag", BROKEN)
        self.write("out.spv", "old")
        self.assertEqual(self.sheen("compile", "bad.frag", "-o", "out.spv").returncode, 1)
        self.assertEqual(self.read("out.spv"), b"old")

    def test_a_write_that_fails_halfway_leaves_the_old_output(self):
        self.write("out.spv", "old")

        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))

        self.fail_with(1, "cannot write 'out.spv'", "compile", "a.frag", "-o", "out.spv", preexec_fn=limit_file_size)
        self.assertEqual((self.files(), self.read("out.spv")), (["a.frag", "out.spv"], b"old"))

    def test_a_kill_during_a_write_leaves_no_part_of_the_output(self):
        try:
            os.close(os.open(self.folder, os.O_TMPFILE | os.O_WRONLY))
        except (AttributeError, OSError):
            self.skipTest("this file system has no nameless files")
        self.write("big.frag", "#version 450\n" + ("x" * 4000 + "\n") * 8000)
        whole = len(self.succeed("compile", "-E", "big.frag"))
        self.write("out/big.txt", "old")
        caught_writing = False
        for _ in range(20):
            with subprocess.Popen([SHEEN, "compile", "-E", "big.frag", "-o", "out/big.txt"], cwd=self.folder) as child:
                while not caught_writing and child.poll() is None:
                    caught_writing = holds_a_file_in(child.pid, self.folder / "out")
                child.kill()
            for path in (self.folder / "out").iterdir():
                self.assertIn(path.stat().st_size, (len("old"), whole), path.name)
            if caught_writing:
                return
        self.fail("sheen was never seen writing")

    def test_includes_can_be_confined_and_limits_set(self):
        self.write("open/one.h", "")
        self.write("secret.h", "")
        self.write("good.frag", '#version 450\n#include "one.h"\nvoid main() { (((1))); }\n')
        self.write("bad.frag", '#version 450\n#include "secret.h"\nvoid main() {}\n')
        self.succeed("check", "bad.frag")
        self.succeed("check", "--confine-includes", "-Iopen", "good.frag")
        self.assertIn(b"confined", self.sheen("check", "--confine-includes", "-Iopen", "bad.frag").stderr)
        lowered = self.sheen("check", "-Iopen", "--safety-limit", "expression_depth=2", "good.frag")
        self.assertIn(b"the limit 'expression_depth'", lowered.stderr)
        self.write("wrong.frag", "#version 450\nvoid main() { a; b; c; }\n")
        self.assertIn(b"limit of 2", self.sheen("check", "-ferror-limit=2", "wrong.frag").stderr)

    def test_a_full_device(self):
        # Through a descriptor, so that no fault in sheen could replace the device.
        with open("/dev/full", "wb") as full:
            self.fail_with(1, "No space left", "compile", "a.frag", "-o", "-", stdout=full)
            self.fail_with(1, "No space left", "--help", stdout=full)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.fail_with(1, "Broken pipe", "compile", "a.frag", "-o", "-", stdout=writer)

    def test_unwritable_paths(self):
        (self.folder / "folder").mkdir()
        (self.folder / "loop").symlink_to("loop")
        self.fail_with(1, "cannot write 'gone/a.spv': No such file", "compile", "a.frag", "-o", "gone/a.spv")
        self.fail_with(1, "Is a directory", "compile", "a.frag", "-o", "folder")
        self.fail_with(1, "cannot write 'loop'", "compile", "a.frag", "-o", "loop")

    def test_a_named_pipe_is_written_directly(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.succeed("compile", "a.frag", "-o", "pipe")
        self.assertEqual(os.read(reader, 4), MAGIC)
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_a_file_that_is_open_as_a_descriptor_is_written_directly(self):
        with open(self.folder / "held", "w+b") as held:
            self.succeed("compile", "a.frag", "-o", "/dev/fd/1", stdout=held)
            self.assertEqual(held.read(4), MAGIC)

    def test_links_are_followed_and_permissions_kept(self):
        self.write("real/old.spv", "old").chmod(0o640)
        (self.folder / "old.spv").symlink_to("real/old.spv")
        (self.folder / "real/new.spv").symlink_to("target.spv")
        self.succeed("compile", "a.frag", "-o", "old.spv")
        self.succeed("compile", "a.frag", "-o", "real/new.spv", umask=0o077)
        for name, mode in (("real/old.spv", 0o640), ("real/target.spv", 0o600)):
            self.assertEqual(self.read(name)[:4], MAGIC)
            self.assertEqual(stat.S_IMODE((self.folder / name).stat().st_mode), mode)
        self.assertTrue((self.folder / "old.spv").is_symlink())


class Robust(CommandTest):
    def test_a_clamped_index_is_still_one_that_webgl_1_takes(self):
        self.write(
            "a.frag",
            """precision mediump float;
            uniform vec4 tints[3]; uniform sampler2D maps[2];
            void main() {
                float weights[9];
                for (int i = 1; i >= 0; i--) { gl_FragColor += tints[i + 1] * texture2D(maps[i], vec2(weights[i])); }
            }""",
        )
        self.succeed("compile", "--api", "webgl1", "--to", "essl100", "a.frag", "-o", "b.frag")
        self.assertIn(b"tints[int(clamp(float(i + 1), 0.0, 2.0))]", self.read("b.frag"))
        self.succeed("check", "--api", "webgl1", "b.frag")


class Link(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.vert", "varying vec4 a, b; void main() { b = vec4(1); gl_Position = b; }")
        self.write("a.frag", "varying lowp vec4 b; void main() { gl_FragColor = b; }")

    def test_each_stage_goes_to_the_folder_with_shared_locations(self):
        self.succeed("compile", "--api", "webgl1", "--link", "a.frag", "a.vert", "-o", "out")
        self.assertEqual(execution_model(self.read("out/a.vert.spv")), VERTEX)
        self.assertIn(b"OpDecorate %b Location 1", self.succeed("dis", "out/a.frag.spv"))
        self.assertIn(
            b"OpDecorate %b Location 0", self.succeed("compile", "--api", "webgl1", "-S", "a.frag", "-o", "-")
        )

    def test_a_program_that_does_not_link_writes_nothing(self):
        self.write("a.frag", "varying lowp vec3 b; void main() { gl_FragColor = b.xyzz; }")
        result = self.sheen("compile", "--api", "webgl1", "--link", "a.vert", "a.frag", "-o", "out")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(self.files(), ["a.frag", "a.vert"])

    def test_text_without_locations_gets_one_name_for_each_varying(self):
        start = "#version 450\nlayout(location = 0) in vec4 given; layout(location = 0) out vec4 result;\n"
        self.write("a.vert", start + "void main() { result = given; }")
        self.write("a.frag", start + "void main() { result = given; }")
        self.succeed("compile", "--to", "essl300", "--link", "a.vert", "a.frag", "-o", "out")
        texts = b"".join(self.read(name) for name in self.files() if name.startswith("out"))
        self.assertIn(b"result1 = given;", texts)
        self.assertIn(b"result = result1;", texts)


class SpirvTools(CommandTest):
    def setUp(self):
        super().setUp()
        self.words = self.module("a.frag")
        self.write("a.spv", self.words)

    def test_pipes_and_default_outputs(self):
        text = self.succeed("dis", "--raw-id", input=self.words)
        self.assertEqual(self.succeed("dis", "--raw-id", "a.spv", "-o", "a.spvasm"), b"")
        self.assertEqual(self.read("a.spvasm"), text)
        again = self.succeed("as", "--preserve-numeric-ids", "--target-env", "spv1.0", "-o", "-", input=text)
        self.assertEqual(again[20:], self.words[20:])
        self.succeed("as", "--preserve-numeric-ids", "--target-env=spv1.0", "a.spvasm")
        self.assertEqual(self.read("out.spv"), again)
        self.assertEqual(self.succeed("val", "--target-env=vulkan1.0", input=again), b"")

    def test_a_large_file_of_assembly_gives_what_its_text_does(self):
        """It ends with a token, and with a page of memory."""
        text = (b"OpNop\n" * 50_000 + b"OpNop").rjust(5 * 65536)
        self.write("large.spvasm", text)
        module = self.succeed("as", "large.spvasm", "-o", "-")
        self.assertEqual(len(module), 4 * (5 + 50_001))
        self.assertEqual(module, self.succeed("as", "-o", "-", input=text))

    def test_losing_a_large_file_of_assembly_is_an_error(self):
        """The full pipe holds the process while the file is mapped. A read of a lost part raises this signal."""
        self.write("large.spvasm", "OpNop\n" * 100_000)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([SHEEN, "as", "large.spvasm", "-o", "-"], cwd=self.folder, **pipes) as process:
            process.stdout.read(1)
            process.send_signal(signal.SIGBUS)
            self.assertIn(b"the input changed", process.stderr.read())
        self.assertEqual(process.returncode, 1)

    def test_compile_writes_assembly(self):
        text = self.succeed("dis", "a.spv")
        self.assertEqual(self.module("-S", "a.frag"), text)
        self.succeed("compile", "-S", "a.frag")
        self.assertEqual(self.read("a.frag.spvasm"), text)

    def test_val_walks_folders_and_goes_on_after_a_failure(self):
        self.write("lib/good.spv", self.words)
        self.write("lib/notes.txt", "no module")
        (self.folder / "lib" / "loop").symlink_to(".")
        self.succeed("val", "lib", "a.spv")
        self.write("lib/z.spv", b"")
        self.write("lib/deep/bad.spv", b"text")
        result = self.sheen("val", "lib", "a.spv")
        names = [line.split(b":")[0] for line in result.stderr.splitlines()]
        self.assertEqual((result.returncode, names), (1, [b"lib/deep/bad.spv", b"lib/z.spv"]))

    def test_a_module_is_whole_words(self):
        self.write("long.spv", self.words + b"\n")
        for verb in ("val", "dis"):
            self.fail_with(1, "is not a multiple of 4", verb, "long.spv")
            self.fail_with(1, "cannot read 'none.spv'", verb, "none.spv")

    def test_a_failure_leaves_the_output_whole(self):
        self.assertEqual(self.sheen("as", "-o", "a.spv", input=b"OpNothing").returncode, 1)
        self.fail_with(1, "[not-spirv]", "dis", "-o", "a.spv", input=b"text")
        self.fail_with(2, "is also an input", "dis", "a.spv", "-o", "./a.spv")
        self.assertEqual(self.read("a.spv"), self.words)

    def test_wrong_command_lines(self):
        self.fail_with(2, "takes one file", "dis", "a.spv", "a.spv")
        self.fail_with(2, "'--reorder-blocks' is not supported", "dis", "--reorder-blocks", "a.spv")
        self.fail_with(2, "not a target environment", "val", "--target-env", "vulkan9", "a.spv", "a.spv")
        for value in ("-1", "4294967296", "3x"):
            self.fail_with(2, "whole number", "val", "--max-id-bound", value, "a.spv")

    def test_the_last_flag_on_colour_wins(self):
        self.assertIn(b"\x1b[", self.succeed("dis", "--no-color", "--color", "a.spv"))
        self.assertNotIn(b"\x1b[", self.succeed("dis", "--color", "--no-color", "a.spv"))


class Specialize(CommandTest):
    SOURCE = "#version 450\nlayout(constant_id = 4) const int N = D;\nshared float a[N * 3];\nvoid main() {}\n"

    def setUp(self):
        super().setUp()
        self.write("a.comp", self.SOURCE)

    def test_a_source_gives_what_its_module_gives(self):
        module = self.succeed("compile", "-DD=2", "a.comp", "-o", "-")
        frozen = self.succeed("specialize", "-DD=2", "--set", "N=7", "a.comp", "-o", "-")
        self.assertEqual(self.succeed("specialize", "--set=4=7", "-", "-o", "-", input=module), frozen)
        self.assertIn(b"OpTypeArray %float %int_21", self.succeed("dis", input=frozen))

    def test_a_refused_value_leaves_the_output_whole(self):
        self.write("a.spv", "old")
        self.fail_with(1, "must be at least 1", "specialize", "-DD=2", "--set", "N=0", "a.comp", "-o", "a.spv")
        self.assertEqual(self.read("a.spv"), b"old")

    def test_optimising_removes_the_branch_that_a_value_decides(self):
        self.write("b.comp", self.SOURCE.replace("{}", "{ if (N > 3) { a[0] = 1.0; } else { a[1] = 2.0; } }"))
        command = ["specialize", "-DD=2", "--set", "N=7", "b.comp", "-o", "-"]
        self.assertIn(b"OpBranchConditional", self.succeed("dis", input=self.succeed(*command)))
        listing = self.succeed("dis", input=self.succeed(*command, "-O", "--strip"))
        self.assertNotRegex(listing, b"OpBranch|OpName|float_2")
        self.assertRegex(listing, b"OpStore .* %float_1")

    def test_wrong_command_lines(self):
        self.fail_with(2, "write NAME=VALUE", "specialize", "--set", "N", "a.comp", "-o", "a.spv")
        self.fail_with(2, "which constants", "specialize", "a.comp", "-o", "a.spv")
        self.fail_with(2, "-o FILE", "specialize", "--all", "a.comp")
        self.fail_with(2, "one file", "specialize", "--all", "a.comp", "a.frag", "-o", "a.spv")
        self.fail_with(2, "only a SPIR-V binary", "specialize", "--all", "-S", "a.comp", "-o", "a.spv")
        self.fail_with(2, "is also an input", "specialize", "--all", "a.comp", "-o", "a.comp")

    def test_a_broken_module_is_not_taken_for_a_source(self):
        self.fail_with(1, "multiple of 4", "specialize", "--all", "-", "-o", "-", input=MAGIC + b"x")
        self.write("b.spv", "text")
        self.fail_with(1, "magic number", "specialize", "--all", "b.spv", "-o", "-")


class Opt(CommandTest):
    SOURCE = "#version 450\nshared int s;\nint twice(int x) { return 2 * x; }\nvoid main() { s = twice(4); }\n"

    def setUp(self):
        super().setUp()
        self.write("a.comp", self.SOURCE)
        self.plain = self.module("a.comp")

    def test_without_a_level_the_module_stays(self):
        self.assertEqual(self.succeed("opt", "-o", "-", input=self.plain), self.plain)
        self.assertEqual(self.module("-", input=self.plain), self.plain)

    def test_in_place(self):
        self.write("a.spv", self.plain)
        self.succeed("opt", "-O", "a.spv", "-o", "a.spv")
        self.assertIn(b"OpStore %s %int_8", self.succeed("dis", "a.spv"))

    def test_default_values_that_do_not_fit(self):
        self.write(
            "c.comp", "#version 450\nlayout(constant_id = 0) const int a = 1;\nshared int s[a];\nvoid main() {}\n"
        )
        self.write("c.spv", self.module("c.comp"))
        for value, words in (
            ("0:08", "octal"),
            ("08:1", "octal"),
            ("0:0x100000000", "int32"),
            ("0:4294967295", "int32"),
        ):
            with self.subTest(value):
                result = self.sheen("opt", "--set-spec-const-default-value", value, "c.spv", "-o", "-")
                self.assertEqual((result.returncode != 0, result.stdout), (True, b""))
                self.assertIn(words, result.stderr.decode())

    def test_either_byte_order(self):
        count = len(self.plain) // 4
        swapped = struct.pack(f">{count}I", *struct.unpack(f"<{count}I", self.plain))
        self.assertEqual(*(self.succeed("opt", "-O", "-o", "-", input=each) for each in (self.plain, swapped)))

    def test_an_invalid_module_leaves_the_output_whole(self):
        self.write("b.spv", "old")
        self.assertEqual(self.sheen("opt", "-O", "-o", "b.spv", input=self.plain[:-4]).returncode, 1)
        self.assertEqual(self.read("b.spv"), b"old")

    def test_wrong_command_lines(self):
        self.fail_with(2, "-o FILE", "opt", "-O", "a.spv")
        self.fail_with(2, "one file", "opt", "a.spv", "b.spv", "-o", "c.spv")
        self.fail_with(2, "ID:VALUE", "opt", "--set-spec-const-default-value", "1=2", "-o", "c.spv")
        self.fail_with(2, "'vulkan9'", "opt", "--target-env=vulkan9", "-o", "c.spv", input=self.plain)


class SkslTest(CommandTest):
    SHADER = "half4 main(float2 xy) { return half4(1); }\n"
    FILTER = "half4 main(half4 color) { return color; }\n"
    BLENDER = "half4 main(half4 source, half4 destination) { return source; }\n"

    def test_the_ending_gives_the_kind(self):
        texts = {"sksl": self.SHADER, "agsl": self.SHADER, "rts": self.SHADER, "rtcf": self.FILTER, "rtb": self.BLENDER}
        for ending, text in texts.items():
            self.write(f"a.{ending}", text)
            self.assertEqual(execution_model(self.module(f"a.{ending}")), FRAGMENT)
        self.write("b.rtcf", self.BLENDER)
        self.assertEqual(self.sheen("check", "b.rtcf").returncode, 1)

    def test_kind_overrides_the_ending(self):
        self.write("b.frag", "void main() { float2 position; }\n")
        self.assertEqual(execution_model(self.module("--kind", "vertex", "b.frag")), VERTEX)
        self.succeed("check", "--kind", "blender", "-", input=self.BLENDER.encode())

    def test_agsl_stays_agsl(self):
        for name in ("a.sksl", "a.agsl"):
            self.write(name, "#version 300\n" + self.FILTER)
        self.succeed("check", "--kind", "colorfilter", "a.sksl")
        self.assertIn(b"[version-300-in-agsl]", self.sheen("check", "--kind", "colorfilter", "a.agsl").stderr)
        self.fail_with(2, "AGSL", "check", "--kind", "compute", "a.agsl")

    def test_flags_for_the_other_language_are_refused(self):
        self.write("a.sksl", self.SHADER)
        for flag in ("--api=gl", "-fshader-stage=frag", "-std=450", "-DX", "--ext=GL_EXT_frag_depth", "-E"):
            self.fail_with(2, "cannot be used with SkSL", "compile", flag, "a.sksl")
        self.fail_with(2, "a runtime effect", "compile", "--cap", "x=1", "a.sksl")
        self.fail_with(2, "GLSL", "compile", "--arg", "x=1", "a.frag")
        self.fail_with(2, "NAME=VALUE", "compile", "--kind", "fragment", "--cap", "x", "a.sksl")
        self.write("a.vert", EMPTY)
        self.fail_with(2, "language", "compile", "--link", "a.vert", "a.sksl")


if __name__ == "__main__":
    unittest.main(verbosity=2)
