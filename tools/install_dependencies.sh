#!/bin/sh
# Installs whatever is missing from the named groups, and says so first.
#
#   build, test, lint, bench         Debian or Ubuntu packages. On other systems they are listed, not installed.
#   judges, driver, linters,         Pinned conda-forge packages, in a per-user cache, if micromamba is on the path.
#   analyzer
#   canvaskit, dawn                  Pinned npm packages, in that cache, and Node from apt if there is none.
set -eu

cache="${XDG_CACHE_HOME:-$HOME/.cache}/sheen"

packages_of() {
    case "$1" in
        build) echo g++ make cmake ninja-build ccache libfmt-dev ;;
        test)
            echo python3 python3-jsonschema python3-yaml libgtest-dev librapidcheck-dev libvulkan-dev \
                mesa-vulkan-drivers spirv-tools chromium libegl-dev libopengl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri \
                git pkgconf dpkg-dev file clang libclang-rt-dev
            ;;
        lint) echo python3 git clang-format mypy ;;
        bench) echo python3 libbenchmark-dev libspirv-cross-c-shared-dev hyperfine time ;;
    esac
}

install_from_apt() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt. Make sure that it has its equivalents of: $*"
        return
    fi
    missing=""
    for package in "$@"; do
        if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing="$missing $package"
        fi
    done
    [ -n "$missing" ] || return 0
    as_root=""
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Some packages are missing. As root, run: apt-get install$missing" >&2
            exit 1
        fi
        as_root=sudo
    fi
    echo "About to install with ${as_root:+sudo }apt-get:$missing"
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
}

install_from_conda_forge() {
    prefix="$cache/$1"
    shift
    if [ "$(cat "$prefix/installed.txt" 2>/dev/null)" = "$*" ]; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "micromamba is not on the path, so these are not installed from conda-forge: $*"
        return
    fi
    echo "About to install from conda-forge into $prefix: $*"
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    echo "$*" >"$prefix/installed.txt"
}

install_from_npm() {
    prefix="$cache/$1"
    shift
    # Debian's npm conflicts with other builds of Node, which bring their own.
    if ! command -v node >/dev/null; then
        install_from_apt nodejs npm
    fi
    if [ "$(cat "$prefix/installed.txt" 2>/dev/null)" = "$*" ]; then
        return
    fi
    if ! command -v npm >/dev/null && command -v dpkg-query >/dev/null &&
        dpkg-query -S "$(command -v node)" >/dev/null 2>&1; then
        install_from_apt npm
    fi
    if ! command -v npm >/dev/null; then
        echo "npm is not on the path, so these are not installed: $*"
        return
    fi
    echo "About to install from npm into $prefix: $*"
    rm -rf "$prefix"
    mkdir -p "$prefix"
    npm install --prefix "$prefix" --loglevel=error --ignore-scripts --no-audit --no-fund --no-package-lock "$@"
    echo "$*" >"$prefix/installed.txt"
}

for group in "$@"; do
    case "$group" in
        build | test | lint | bench) install_from_apt $(packages_of "$group") ;;
        judges) install_from_conda_forge judges glslang=16.6.0 shaderc=2026.3 spirv-tools=2026.2 spirv-headers=1.4.350.0 ;;
        driver) install_from_conda_forge driver mesa-lavapipe=26.2.3 ;;
        linters) install_from_conda_forge linters ruff=0.16.9 ;;
        canvaskit) install_from_npm canvaskit canvaskit-wasm@0.42.0 ;;
        dawn) install_from_npm dawn webgpu@0.6.2 ;;
        analyzer) install_from_conda_forge analyzer clang-tools=22.1.0 clang-22=22.1.0 ;;
        *)
            echo "$0: there is no group called '$group'" >&2
            exit 2
            ;;
    esac
done
