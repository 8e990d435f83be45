#pragma once

#include <string>

namespace sheen::ir {

class Module;

/// Checks the rules that ir/module.h states. Returns the first one that is broken, or nothing. It finds faults of the
/// compiler and not of the shader, so only debug builds call it.
std::string verify(const Module& module);

/// Stops a debug build at a module that `verify` refuses. It does nothing in other builds.
void assert_valid(const Module& module);

}  // namespace sheen::ir
