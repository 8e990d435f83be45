"""What the tests that run programs share. SHEEN names the binary."""

import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from judges import HOW_TO_GET_JUDGES, ROOT, find_program

SHEEN = os.path.abspath(os.environ.get("SHEEN", ROOT / "build" / "sheen"))
MAGIC = struct.pack("=I", 0x07230203)
VERBS = ("compile", "check", "as", "dis", "val", "opt", "reflect", "specialize")
EMPTY = "#version 450\nvoid main() {}\n"
BROKEN = "#version 450\nvoid main() { missing = 1; }\n"


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.write("a.frag", EMPTY)

    def write(self, name: str, text: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if not path.is_dir())

    def sheen(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[bytes]:
        options = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run([SHEEN, *arguments], cwd=self.folder, timeout=60, check=False, **options)

    def succeed(self, *arguments: str, **options: Any) -> bytes:
        result = self.sheen(*arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout

    def fail_with(self, status: int, words: str, *arguments: str, **options: Any) -> None:
        """Expects exactly one line, which has `words` in it."""
        result = self.sheen(*arguments, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(words, result.stderr.decode())
        self.assertEqual(result.stderr.count(b"\n"), 1, result.stderr)

    def module(self, *arguments: str, **options: Any) -> bytes:
        return self.succeed("compile", *arguments, "-o", "-", **options)

    def validate(self, module: bytes, environment: str) -> None:
        validator = find_program("spirv-val")
        if validator is None:
            self.skipTest(f"spirv-val is missing: install spirv-tools, or {HOW_TO_GET_JUDGES}")
        command = [validator, "--target-env", environment, "-"]
        result = subprocess.run(command, input=module, capture_output=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
