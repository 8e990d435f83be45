"""Installs the build that SHEEN is in outside the checkout, and builds small clients against it."""

import os
import shutil
import subprocess
import tarfile
import unittest
from pathlib import Path

from commands import MAGIC, ROOT, SHEEN, VERBS, CommandTest

BUILD = Path(SHEEN).parent
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(client C CXX)
{finding}
add_executable(client compile.cpp)
target_link_libraries(client PRIVATE sheen::sheen)
"""
SHADERS = """
add_executable(shared_client compile.cpp)
target_link_libraries(shared_client PRIVATE sheen::shared)
sheen_add_shaders(plain SOURCES "my shaders/a.comp" OPTIONS -O DEFINITIONS HEIGHT=2 OUTPUT_DIRECTORY plain)
add_executable(embedder embedder.cpp)
target_compile_features(embedder PRIVATE cxx_std_17)
sheen_add_shaders(embedder SOURCES "my shaders/a.comp" DEFINITIONS HEIGHT=2 EMBED REFLECT)
"""
SHADER = """#version 450
#include "size.glsl"
layout(local_size_x = WIDTH, local_size_y = HEIGHT) in;
layout(binding = 0) buffer Data { vec4 values[WIDTH]; };
void main() { values[0].x = 1.0; }
"""
EMBEDDER = """#include <cstdio>
#include "a.comp.h"
#include "a.comp.spv.h"
int main() { std::printf("%x %zu", a_comp_spv[0], sizeof(a_comp::Data)); }
"""


class InstallTest(CommandTest):
    def call(self, *command, **variables):
        environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
        result = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def install(self):
        """The package is moved after it is installed, as one from a tarball is."""
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "prefix")

    def configure(self, project, *flags):
        self.write("client/CMakeLists.txt", project)
        shutil.copy(ROOT / "examples" / "compile.cpp", self.folder / "client")
        self.call("cmake", "-G", "Ninja", "-S", "client", "-B", "build", *flags)

    def build(self):
        return self.call("cmake", "--build", "build", CCACHE_BASEDIR=self.folder)

    def assert_compiles(self, program, **variables):
        self.assertIn("words of SPIR-V", self.call(self.folder / program, **variables))

    def test_find_package_and_shaders(self):
        self.write("client/my shaders/a.comp", SHADER)
        size = self.write("client/my shaders/size.glsl", "#define WIDTH 4\n")
        self.write("client/embedder.cpp", EMBEDDER)
        project = PROJECT.format(finding="find_package(sheen 0.1 REQUIRED)") + SHADERS
        self.configure(project, f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.build()
        self.assert_compiles("build/client")
        self.assert_compiles("build/shared_client")
        self.assertEqual(self.call("build/embedder"), "7230203 64")
        self.assertIn("no work to do", self.build())

        size.write_text("#define WIDTH 8\n")
        self.build()
        self.assertEqual(self.call("build/embedder"), "7230203 128")
        self.assertIn(b"LocalSize 8 2 1", self.succeed("dis", "build/plain/a.comp.spv"))

    def test_pkg_config_from_c(self):
        libraries = next(self.install().rglob("pkgconfig")).parent
        compiler = [os.environ.get("CC", "cc"), ROOT / "examples" / "compile.c", "-o", "client"]
        for asked, linking in (([], []), (["--static"], ["-static"])):
            flags = self.call("pkg-config", *asked, "--cflags", "--libs", libraries / "pkgconfig" / "sheen.pc")
            self.call(*compiler, *linking, *flags.split())
            self.assert_compiles("client", LD_LIBRARY_PATH="" if linking else libraries)

    def test_fetch_content(self):
        for name in ("cmake", "include", "src"):
            shutil.copytree(ROOT / name, self.folder / "origin" / name)
        shutil.copy(ROOT / "CMakeLists.txt", self.folder / "origin")
        git = ["git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "All")
        finding = f"""include(FetchContent)
            FetchContent_Declare(sheen GIT_REPOSITORY {(self.folder / "origin").as_uri()} GIT_TAG main)
            FetchContent_MakeAvailable(sheen)"""
        self.configure(PROJECT.format(finding=finding), "-DSHEEN_CCACHE=ON")
        self.build()
        self.assert_compiles("build/client")
        made = self.folder / "build" / "_deps" / "sheen-build"
        self.assertEqual([path.name for path in made.glob("*sheen*")], ["libsheen.a"])

    def test_the_programs_and_their_manual(self):
        prefix = self.install()
        self.call(next(prefix.rglob("compat")) / "glslc", "a.frag")
        self.assertTrue(self.read("a.spv").startswith(MAGIC))
        manual = (prefix / "share" / "man" / "man1" / "sheen.1").read_text()
        for verb in VERBS:
            self.assertRegex(manual, rf"(?m)^\.B.* {verb}\b")
        completion = prefix / "share" / "bash-completion" / "completions" / "sheen"
        script = f"""source {completion}; COMP_WORDS=(sheen compile --perm); COMP_CWORD=2
            _sheen sheen --perm compile; echo ${{COMPREPLY[@]}}"""
        self.assertIn("--permute", self.call("bash", "-c", script, PATH=f"{prefix / 'bin'}:{os.environ['PATH']}"))

    def test_the_shared_library_exports_only_the_public_interface(self):
        listing = self.call("nm", "-D", "-C", "--defined-only", "-j", next(self.install().rglob("libsheen.so")))
        names = [line.partition("(")[0].partition("[")[0] for line in listing.splitlines()]
        self.assertIn("sheen::Compiler::compile", names)
        headers = "".join(path.read_text() for path in (ROOT / "include" / "sheen").iterdir())
        self.assertEqual([name for name in names if name.rpartition("::")[2] + "(" not in headers], [])

    def test_packages(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        with tarfile.open(next(self.folder.glob("*.tar.gz"))) as archive:
            self.assertTrue(any(name.endswith("/bin/sheen") for name in archive.getnames()))
        if shutil.which("dpkg-shlibdeps"):
            self.assertIn("./usr/bin/sheen\n", self.call("dpkg-deb", "--contents", next(self.folder.glob("*.deb"))))


if __name__ == "__main__":
    unittest.main()
