"""Finds the outside programs that the tests, the linters and the benchmark run."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sheen"
JUDGES = CACHE / "judges"
HOW_TO_GET_JUDGES = "put micromamba on the path and run 'tools/install_dependencies.sh judges'"
CANVASKIT = CACHE / "canvaskit" / "node_modules" / "canvaskit-wasm"
WEBGPU = CACHE / "dawn" / "node_modules" / "webgpu"
HOW_TO_GET_CANVASKIT = "run 'tools/install_dependencies.sh canvaskit'"


def find_program(name: str) -> str | None:
    """SHEEN_NAME from the environment, else the pinned copy that install_dependencies.sh made, else the path's."""
    chosen = os.environ.get("SHEEN_" + name.upper().replace("-", "_"))
    folders = [str(JUDGES / "bin"), str(CACHE / "linters" / "bin"), os.environ.get("PATH", os.defpath)]
    if name == "clang-tidy":
        # Its folder also has a clang-format, which formats otherwise than Debian's.
        folders.insert(0, str(CACHE / "analyzer" / "bin"))
    return chosen or shutil.which(name, path=os.pathsep.join(folders))
