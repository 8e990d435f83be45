"""Many shaders in one command, and what a build system asks of it: rules for make, and output for programs."""

import json
import os
import pty
import re
import shutil
import struct
import subprocess
import threading
import unittest

from commands import BROKEN, EMPTY, SHEEN, CommandTest

INCLUDING = '#version 450\n#include "my lib.glsl"\nlayout(location = 0) out float o;\nvoid main() { o = VALUE; }\n'


class ManyShaders(CommandTest):
    def test_a_folder_stands_for_its_shaders(self):
        for name in ("s/one.vert", "s/deep/two.frag.glsl", "s/lib.glsl", "s/notes.txt"):
            self.write(name, EMPTY)
        self.succeed("compile", "-j2", "s", "-o", "out")
        made = [name for name in self.files() if name.startswith("out/")]
        self.assertEqual(made, ["out/s/deep/two.frag.spv", "out/s/one.vert.spv"])

    def test_an_effect_in_a_folder_may_have_its_ending_in_capitals(self):
        self.write("s/GLOW.SKSL", "half4 main(float2 at) { return half4(1); }")
        self.succeed("compile", "s", "-o", "out")
        self.assertIn("out/s/GLOW.spv", self.files())

    def test_a_dash_is_no_file_even_if_one_has_that_name(self):
        self.write("-", EMPTY)
        self.assertIn(b"main", self.succeed("compile", "-fshader-stage=frag", "./-", "--to", "glsl450"))

    def test_a_folder_without_shaders_is_an_error(self):
        self.write("s/notes.txt", "")
        self.fail_with(1, "no file under 's'", "compile", "s", "-o", "out")

    def test_each_combination_is_what_its_macros_give(self):
        self.write("p.frag", "#version 450\nlayout(location = 0) out float o;\nvoid main() { o = A * B; }\n")
        self.succeed("compile", "-j", "3", "p.frag", "--permute", "A=2,3", "--permute=B=5,7", "-o", "out")
        for a, b in ((2, 5), (2, 7), (3, 5), (3, 7)):
            self.assertEqual(self.read(f"out/p.frag.A-{a}.B-{b}.spv"), self.module("p.frag", f"-DA={a}", f"-DB={b}"))
        self.assertEqual(len(self.files()), 6)

    def test_wrong_permutations(self):
        self.fail_with(2, "NAME=A,B,C", "compile", "a.frag", "--permute", "A")
        self.fail_with(2, "permuted already", "compile", "a.frag", "--permute=A=1", "--permute=A=2")
        self.fail_with(2, "would both be written", "compile", "a.frag", "--permute=A=1,1", "-o", "out")
        wide = [f"--permute=M{index}=0,1,2,3,4,5,6,7,8,9" for index in range(7)]
        self.fail_with(2, "more than 1000000", "compile", "a.frag", *wide)
        self.assertEqual(self.files(), ["a.frag"])

    def test_a_large_batch_on_threads_makes_each_output(self):
        values = ",".join(map(str, range(1000)))
        self.succeed("compile", "-j3", "a.frag", f"--permute=A={values}", "-o", "out")
        self.assertEqual(set(self.files()), {"a.frag", *(f"out/a.frag.A-{value}.spv" for value in range(1000))})

    def test_a_large_batch_writes_nothing_if_an_output_is_an_input(self):
        (self.folder / "out").mkdir()
        (self.folder / "out" / "a.frag.A-777.spv").symlink_to("../a.frag")
        values = ",".join(map(str, range(1000)))
        self.fail_with(
            2, "A-777.spv' is also an input", "compile", "-j3", "a.frag", f"--permute=A={values}", "-o", "out"
        )
        self.assertEqual(len(self.files()), 2)

    def test_an_input_is_read_once(self):
        """A pipe gives its text only once, and a second reader would wait for ever."""
        pipe = self.folder / "p.frag"
        os.mkfifo(pipe)
        writer = threading.Thread(target=pipe.write_text, args=(EMPTY,))
        writer.start()
        self.succeed("compile", "p.frag", "--permute", "A=1,2,3,4", "-o", "out")
        writer.join()
        self.assertEqual(self.read("out/p.frag.A-4.spv"), self.module("a.frag"))

    def test_errors_keep_their_order_and_the_rest_is_compiled(self):
        names = [f"s/{index:02}.frag" for index in range(40)]
        for index, name in enumerate(names):
            slow = "".join(f"float f{each}() {{ return 1.0; }}\n" for each in range(400 - 10 * index))
            self.write(name, BROKEN + slow + "void g() { absent(); }" if index % 2 else EMPTY)
        result = self.sheen("compile", "-j4", "s", "-o", "out")
        self.assertEqual(result.returncode, 1)
        places = re.findall(r"^(\S+):\d+:\d+: error", result.stderr.decode(), re.MULTILINE)
        self.assertEqual(places, [name for name in names[1::2] for _ in range(2)])
        self.assertEqual(result.stderr, self.sheen("compile", "s", "-o", "out").stderr)
        self.assertEqual(self.files()[1:21], [f"out/{name}.spv" for name in names[::2]])

    def test_errors_keep_their_order_among_many_silent_jobs(self):
        """The first job is slow, so the errors of later ones wait for one that has nothing to say."""
        slow = "".join(f"float f{each}() {{ return 1.0; }}\n" for each in range(3000))
        self.write("p.frag", f"{EMPTY}#if N == 0\n{slow}#elif N % 100 == 99\nint x = absent;\n#endif\n")
        result = self.sheen("check", "-j4", "p.frag", "--permute=N=" + ",".join(map(str, range(400))))
        self.assertEqual(result.returncode, 1)
        self.assertEqual(re.findall(rb"with -DN=(\d+)", result.stderr), [b"99", b"199", b"299", b"399"])

    def test_no_two_jobs_share_an_output(self):
        self.write("s/a.frag", EMPTY)
        self.fail_with(2, "would both be written", "compile", "-j2", "-c", "a.frag", "s/a.frag")
        self.fail_with(2, "would both be written", "compile", "-j2", "a.frag", "s/../a.frag", "-o", "out")
        self.fail_with(2, "would both be written", "compile", "a.frag", "-o", "o.spv", "-MD", "-MF", "./o.spv")
        values = ",".join(map(str, [*range(1000), 500]))
        self.fail_with(2, "A-500.spv'", "compile", "-j3", "a.frag", f"--permute=A={values}", "-o", "out")
        self.assertEqual(self.files(), ["a.frag", "s/a.frag"])

    def test_a_terminal_shows_progress_and_a_count(self):
        self.write("b.frag", BROKEN)
        reader, writer = pty.openpty()
        self.addCleanup(os.close, reader)
        self.sheen("compile", "-c", "a.frag", "b.frag", stderr=writer, env={"TERM": "xterm"})
        os.close(writer)
        shown = b""
        while not shown.endswith(b"failed\r\n"):
            shown += os.read(reader, 4096)
        self.assertIn(b"[1/2]", shown)
        self.assertIn(b"1 compiled, 1 failed", shown)

    def test_the_bytes_do_not_depend_on_threads_or_on_the_place(self):
        self.write("one/my lib.glsl", "const float VALUE = float(N);")
        self.write("one/p.frag", INCLUDING)
        shutil.copytree(self.folder / "one", self.folder / "other place")
        modules = []
        for place, threads in (("one", "-j1"), ("other place", "-j4")):
            folder = self.folder / place
            command = [SHEEN, "compile", threads, "-g", "-O", folder / "p.frag", "--permute=N=1,2,3,4", "-o", "out"]
            subprocess.run(command, cwd=folder, check=True)
            modules.append([path.read_bytes() for path in sorted((folder / "out").iterdir())])
        self.assertEqual(len(set(modules[0])), 4)
        self.assertEqual(modules[0], modules[1])


class Pipelines(CommandTest):
    READER = "#version 450\nlayout(location = N / 50) in float x;\nvoid main() { gl_FragDepth = x; }\n"
    WRITER = "layout(location = 0) out float x;\nvoid main() { x = 1.0; }\n"

    def setUp(self):
        super().setUp()
        self.write("p.frag", self.READER)
        self.write("p.vert", "#version 450\n" + self.WRITER)

    def test_the_first_combination_that_does_not_match_is_named(self):
        result = self.sheen("check", "-j4", "p.vert", "p.frag", "--permute=N=" + ",".join(map(str, range(100))))
        self.assertEqual((result.returncode, result.stderr.count(b"[missing-output]")), (1, 1))
        self.assertEqual(re.findall(rb"with -DN=(\d+)", result.stderr), [b"50"])

    def test_a_pragma_counts_more_than_an_ending(self):
        self.write("stage.glsl", "#pragma shader_stage(vertex)\n")
        self.write("v.frag", '#version 450\n#include "stage.glsl"\n' + self.WRITER)
        for flags in ([], ["--confine-includes", "-I."]):
            self.assertIn(b"[missing-output]", self.sheen("check", "-DN=50", *flags, "v.frag", "p.frag").stderr)

    def test_a_stage_may_be_assembly(self):
        self.succeed("compile", "-S", "p.vert", "-o", "p.spvasm")
        self.succeed("check", "-DN=0", "p.spvasm", "p.frag")
        self.assertIn(b"[missing-output]", self.sheen("check", "-DN=50", "p.spvasm", "p.frag").stderr)


class Rules(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("my lib.glsl", "#define VALUE 1.0\n")
        self.write("p$#.frag", INCLUDING)

    def test_only_the_rule(self):
        self.assertEqual(self.succeed("compile", "-M", "p$#.frag"), b"p$$\\#.frag.spv: p$$\\#.frag my\\ lib.glsl\n")
        self.assertEqual(self.succeed("compile", "-MM", "-MT", "$(OUT)", "a.frag"), b"$(OUT): a.frag\n")
        self.assertEqual(len(self.files()), 3)

    def test_make_reads_the_rule(self):
        self.succeed("compile", "-MD", "p$#.frag", "-o", "o ut.spv")
        self.write("Makefile", "include o\\ ut.spv.d\n%.spv:\n\ttouch '$@'\n")
        for age, is_stale in ((-10, False), (10, True)):
            moment = (self.folder / "o ut.spv").stat().st_mtime + age
            os.utime(self.folder / "my lib.glsl", (moment, moment))
            asked = subprocess.run(["make", "-q", "o ut.spv"], cwd=self.folder, capture_output=True, check=False)
            self.assertEqual(asked.returncode, int(is_stale), asked.stderr)

    def test_a_source_that_includes_itself_is_listed_once(self):
        self.write("s.frag", '#ifndef AGAIN\n#define AGAIN\n#include "./s.frag"\nvoid main() {}\n#endif\n')
        self.assertEqual(self.succeed("compile", "-M", "-std=450", "s.frag"), b"s.frag.spv: s.frag\n")

    def test_a_failure_leaves_no_rule(self):
        self.write("b.frag", BROKEN)
        self.assertEqual(self.sheen("compile", "-MD", "-MF", "b.d", "b.frag").returncode, 1)
        self.assertNotIn("b.d", self.files())

    def test_flags_that_do_not_go_together(self):
        self.fail_with(2, "need -M or -MD", "compile", "a.frag", "-MF", "a.d")
        self.fail_with(2, "do not go together", "compile", "a.frag", "-M", "-MD")
        self.fail_with(2, "is also an input", "compile", "a.frag", "-MD", "-MF", "a.frag")
        self.fail_with(2, "-mfmt is for a SPIR-V module", "compile", "a.frag", "-mfmt=c", "-S")


class Formats(CommandTest):
    def test_words_as_text(self):
        module = self.module("a.frag")
        words = list(struct.unpack(f"={len(module) // 4}I", module))
        numbers = self.module("a.frag", "-mfmt=num").decode()
        self.assertEqual([int(word, 16) for word in numbers.split(",")], words)
        self.assertEqual(self.module("a.frag", "-mfmt=c").decode(), "{" + numbers.rstrip() + "}\n")

    def diagnose(self, form):
        self.write("b c.frag", "#version 450\nint x;\nint x;\nvoid main() {}\n")
        result = self.sheen("check", "--diagnostics-format", form, "b c.frag", "absent.frag")
        self.assertEqual((result.returncode, result.stdout), (1, b""))
        return json.loads(result.stderr)

    def test_json(self):
        document = self.diagnose("json")
        first, second = document["diagnostics"]
        self.assertEqual(document["format_version"], 1)
        self.assertEqual([first[key] for key in ("severity", "file", "line", "column")], ["error", "b c.frag", 3, 5])
        self.assertEqual([note["line"] for note in first["notes"]], [2])
        self.assertIn(f"{first['message']} [{first['name']}]", self.sheen("check", "b c.frag").stderr.decode())
        self.assertIn("absent.frag", second["message"])
        self.assertIsNone(second["line"])

    def test_sarif(self):
        document = self.diagnose("sarif")
        (run,) = document["runs"]
        self.assertEqual((document["version"], run["tool"]["driver"]["name"]), ("2.1.0", "sheen"))
        self.assertEqual([result["level"] for result in run["results"]], ["error", "error"])
        place = {"artifactLocation": {"uri": "b%20c.frag"}, "region": {"startLine": 3, "startColumn": 5}}
        self.assertEqual(run["results"][0]["locations"], [{"physicalLocation": place}])

    def test_success_gives_an_empty_document(self):
        result = self.sheen("check", "--diagnostics-format=json", "a.frag")
        self.assertEqual((result.returncode, json.loads(result.stderr)["diagnostics"]), (0, []))

    def test_the_limits_that_are_shown_can_be_read_back(self):
        shown = self.succeed("compile", "--show-limits")
        self.assertIn(b"\nMaxDrawBuffers ", shown)
        self.write("limits.txt", shown)
        self.assertEqual(self.module("a.frag", "-flimit-file", "limits.txt"), self.module("a.frag"))


if __name__ == "__main__":
    unittest.main()
