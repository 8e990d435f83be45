"""Tests whose input is a source: of `sheen compile`, unless they name another verb."""

from collections.abc import Callable
from pathlib import Path

from judges import HOW_TO_GET_JUDGES

from .common import (
    REPEAT,
    Failed,
    Skipped,
    as_text,
    directives,
    flags_in,
    judge,
    known_environments,
    last_value,
    repeat,
    require_module_on_success,
    require_new_judges,
    run,
    run_sheen,
    shown_lines,
    transcript_of,
)

TEXT_FLAGS = {"-E", "-S", "--print-ir"}
NEED_NEW_JUDGES = {"debug", "extensions"}


def validation_environment(flags: list[str]) -> str:
    """The oldest environment that the flags ask for and that takes the module's SPIR-V version."""
    environment = last_value(flags, "--target-env") or "vulkan"
    version = last_value(flags, "--target-spv") or "spv1.0"
    if environment.startswith("opengl"):
        return "opengl4.5" if version == "spv1.0" else version
    needed = {"spv1.0": "vulkan1.0", "spv1.4": "vulkan1.1spv1.4", "spv1.5": "vulkan1.2", "spv1.6": "vulkan1.3"}
    return max(environment, needed.get(version, "vulkan1.1"))


def validate(sheen: Path, module: Path, source: bytes) -> None:
    environment = validation_environment(flags_in(source, "FLAGS"))
    flags = ["--target-env", environment, *flags_in(source, "VALIDATE")]
    result = run_sheen(sheen, "val", *flags, module.name, folder=module.parent)
    if result.returncode != 0:
        raise Failed("sheen val refuses the module:\n" + as_text(result.stderr))
    if environment not in known_environments():
        raise Skipped(f"this spirv-val is too old for {environment}: {HOW_TO_GET_JUDGES}")
    result = run(judge("spirv-val"), *flags, module)
    if result.returncode != 0:
        raise Failed("spirv-val refuses the module:\n" + as_text(result.stderr + result.stdout))


def compile_test(sheen: Path, test: Path, source: bytes, module: Path) -> str:
    """Returns the transcript that the expected file must equal."""
    flags = flags_in(source, "FLAGS")
    folder = test.parent
    if REPEAT.search(source):
        folder = module.parent
        (folder / test.name).write_bytes(REPEAT.sub(repeat, source))
        for include in test.parent.iterdir():
            if include.is_dir() or include.suffix in {".glsl", ".h"}:
                (folder / include.name).symlink_to(include)
    prints_text = not TEXT_FLAGS.isdisjoint(flags) or (last_value(flags, "--to") or "spirv") != "spirv"
    result = run_sheen(sheen, "compile", *flags, test.name, "-o", "-" if prints_text else module, folder=folder)
    if not prints_text:
        require_module_on_success(module, result)
    transcript = transcript_of(result)
    if module.exists() and directives(source, "SHOW"):
        listing = run(judge("spirv-dis"), "--no-header", "--no-indent", module).stdout
        transcript += shown_lines(listing, directives(source, "SHOW"))
    return transcript


def run_shader_test(sheen: Path, test: Path, scratch: Path, expect: Callable[[str], None]) -> None:
    if test.parent.name in NEED_NEW_JUDGES:
        require_new_judges()
    source = test.read_bytes()
    if verb := flags_in(source, "VERB"):
        expect(transcript_of(run_sheen(sheen, *verb, *flags_in(source, "FLAGS"), test.name, folder=test.parent)))
        return
    module = scratch / "module.spv"
    expect(compile_test(sheen, test, source, module))
    if module.exists():
        validate(sheen, module, source)
