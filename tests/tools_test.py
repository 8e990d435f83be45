"""Shows that the project's own checks can fail."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from file_tests.shaders import validation_environment
from include_direction import wrong_includes
from judges import ROOT
from lint import with_includes


class IncludeDirection(unittest.TestCase):
    def count(self, path, include):
        return len(wrong_includes(Path(path), f"#include <vector>\n#include {include}\n"))

    def test_includes_may_run_down(self):
        self.assertEqual(self.count("src/lower/x.cpp", '"front/tree/unit.h"'), 0)
        self.assertEqual(self.count("src/write/msl/x.cpp", '"write/text/x.h"'), 0)
        self.assertEqual(self.count("src/cli/x.cpp", '"sheen/compiler.h"'), 0)

    def test_includes_may_not_run_up_or_across(self):
        self.assertEqual(self.count("src/base/x.h", '"diag/span.h"'), 1)
        self.assertEqual(self.count("src/front/check/x.cpp", '"ir/module.h"'), 1)
        self.assertEqual(self.count("src/write/msl/x.cpp", '"write/glsl/x.h"'), 1)
        self.assertEqual(self.count("src/spirv/validate/x.cpp", '"ir/module.h"'), 1)
        self.assertEqual(self.count("src/ir/x.cpp", '"ir/../front/tree/unit.h"'), 1)

    def test_clients_see_only_the_public_headers(self):
        self.assertEqual(self.count("src/cli/x.cpp", "<base/arena.h>"), 1)
        self.assertEqual(self.count("include/sheen/x.h", '"base/arena.h"'), 1)

    def test_a_new_folder_needs_a_place(self):
        self.assertEqual(self.count("src/novel/x.cpp", "<string>"), 1)


class TidyCache(unittest.TestCase):
    def test_it_sees_the_headers_of_every_include_folder(self):
        folder = ROOT / "tests" / "execution"
        reached = with_includes(folder / "harness" / "bindings.cpp", f"c++ '-I{folder}/.' -c bindings.cpp")
        self.assertIn(folder / "harness" / "driver.h", reached)


class ValidationEnvironment(unittest.TestCase):
    def test_it_follows_the_flags(self):
        self.assertEqual(validation_environment([]), "vulkan1.0")
        self.assertEqual(validation_environment(["--target-env", "opengl"]), "opengl4.5")
        self.assertEqual(validation_environment(["--target-spv=spv1.4"]), "vulkan1.1spv1.4")
        self.assertEqual(validation_environment(["--target-env=vulkan1.2", "--target-spv=spv1.3"]), "vulkan1.2")


if __name__ == "__main__":
    unittest.main()
