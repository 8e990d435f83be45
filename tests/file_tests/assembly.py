"""Tests that are written in SPIR-V assembly, of the verbs that take a module."""

import difflib
import struct
import subprocess
from collections.abc import Callable
from pathlib import Path

from .common import (
    REPEAT,
    Failed,
    as_text,
    directives,
    flags_in,
    judge,
    last_value,
    repeat,
    require_module_on_success,
    require_new_judges,
    run,
    run_sheen,
    shown_lines,
    transcript_of,
)

Expect = Callable[[str], None]
Finished = subprocess.CompletedProcess[bytes]
GENERATOR_WORD = slice(8, 12)


class AssemblyTest:
    def __init__(self, sheen: Path, test: Path, scratch: Path) -> None:
        self.sheen = sheen
        self.scratch = scratch
        self.source = REPEAT.sub(repeat, test.read_bytes())
        self.flags = flags_in(self.source, "FLAGS")
        self.text = scratch / test.name
        self.module = self.text.with_suffix(".spv")
        self.text.write_bytes(self.source)

    def run_verb(self, *arguments: str) -> Finished:
        return run_sheen(self.sheen, *arguments, folder=self.scratch)

    def make_module(self) -> None:
        environment = last_value(self.flags, "--target-env")
        flags = ["--target-env", environment] if environment else []
        result = self.run_verb("as", *flags, *flags_in(self.source, "ASSEMBLE"), self.text.name, "-o", self.module.name)
        if result.returncode != 0:
            raise Failed("the test does not assemble:\n" + as_text(result.stderr))
        for size in directives(self.source, "CUT"):
            self.module.write_bytes(self.module.read_bytes()[: int(size)])

    def ask_judge(self, name: str, ours: Finished, *arguments: str | Path) -> Finished | None:
        """Holds sheen to the judge's verdict. Gives what the judge did, if both succeeded."""
        markers = [line.partition(" ")[0].rstrip(",:") for line in directives(self.source, "JUDGE")]
        if not set(markers) <= {"new", "differs"}:
            raise Failed("a JUDGE line must start with 'new' or 'differs'")
        if markers or last_value(self.flags, "--target-env") == "vulkan1.4":
            require_new_judges()
        theirs = run(judge(name), *self.flags, *arguments)
        agrees = (theirs.returncode == 0) == (ours.returncode == 0)
        if agrees and "differs" in markers:
            raise Failed(f"{name} agrees, though the test says that it differs")
        if not agrees and "differs" not in markers:
            require_new_judges()
            verdict = "accepts" if theirs.returncode == 0 else "refuses"
            raise Failed(f"{name} {verdict} it, and sheen does not:\n{as_text(theirs.stderr + ours.stderr)}")
        return theirs if theirs.returncode == ours.returncode == 0 else None

    def shown_of(self, module: Path, *flags: str) -> str:
        """The lines of its disassembly that the test asks for."""
        patterns = directives(self.source, "SHOW")
        if not patterns or not module.exists():
            return ""
        return shown_lines(self.run_verb("dis", "--no-indent", *flags, module.name).stdout, patterns)

    def require_still_valid(self, output: Path, *flags: str) -> None:
        before, after = (run(judge("spirv-val"), *flags, module) for module in (self.module, output))
        if before.returncode == 0 and after.returncode != 0:
            raise Failed("spirv-val refuses the result:\n" + as_text(after.stderr))

    def validate(self, expect: Expect) -> None:
        self.make_module()
        ours = self.run_verb("val", *self.flags, self.module.name)
        expect(transcript_of(ours))
        self.ask_judge("spirv-val", ours, self.module)

    def assemble(self, expect: Expect) -> None:
        ours = self.run_verb("as", *self.flags, self.text.name, "-o", self.module.name)
        require_module_on_success(self.module, ours)
        expect(transcript_of(ours) + self.shown_of(self.module, "--raw-id"))
        if theirs := self.ask_judge("spirv-as", ours, self.text, "-o", "-"):
            require_same("spirv-as", listed_words(theirs.stdout), listed_words(self.module.read_bytes()))

    def disassemble(self, expect: Expect) -> None:
        self.make_module()
        # The judges know different tools by name, so the generator is one that all of them know.
        module = bytearray(self.module.read_bytes())
        module[GENERATOR_WORD] = bytes(len(module[GENERATOR_WORD]))
        self.module.write_bytes(module)
        ours = self.run_verb("dis", *self.flags, self.module.name)
        expect(transcript_of(ours))
        if theirs := self.ask_judge("spirv-dis", ours, self.module):
            require_same("spirv-dis", as_text(theirs.stdout).splitlines(), as_text(ours.stdout).splitlines())

    def specialize(self, expect: Expect) -> None:
        self.make_module()
        frozen = self.scratch / "frozen.spv"
        ours = self.run_verb("specialize", *self.flags, self.module.name, "-o", frozen.name)
        require_module_on_success(frozen, ours)
        expect(transcript_of(ours) + self.shown_of(frozen))
        if frozen.exists():
            self.require_still_valid(frozen)

    def lift(self, expect: Expect) -> None:
        self.make_module()
        verb = flags_in(self.source, "VERB") or ["opt"]
        prints_text = "--print-ir" in self.flags or "--to" in self.flags
        output = self.scratch / "output.spv"
        ours = self.run_verb(*verb, *self.flags, self.module.name, "-o", "-" if prints_text else output.name)
        if not prints_text:
            require_module_on_success(output, ours)
        expect(transcript_of(ours) + self.shown_of(output))
        if output.exists():
            require_new_judges()
            self.require_still_valid(output, "--target-env", last_value(self.flags, "--target-env") or "spv1.6")


def listed_words(module: bytes) -> list[str]:
    """All but the generator's."""
    rest = module[: GENERATOR_WORD.start] + module[GENERATOR_WORD.stop :]
    return [f"{word:#010x}" for (word,) in struct.iter_unpack("<I", rest)]


def require_same(name: str, theirs: list[str], ours: list[str]) -> None:
    if theirs != ours:
        difference = difflib.unified_diff(theirs, ours, name, "sheen", lineterm="")
        raise Failed("\n".join(list(difference)[:60]))


def run_assembly_test(sheen: Path, test: Path, area: str, scratch: Path, expect: Expect) -> None:
    case = AssemblyTest(sheen, test, scratch)
    steps = {
        "validate": case.validate,
        "assemble": case.assemble,
        "disassemble": case.disassemble,
        "specialize": case.specialize,
        "lift": case.lift,
    }
    if area not in steps:
        raise Failed(f"a test in assembly belongs in one of the folders {', '.join(steps)}")
    steps[area](expect)
