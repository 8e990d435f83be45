#pragma once

#include <string>

namespace sheen::ir {

class Module;

/// Appends the module as text, for people and for tests. Nothing reads it back.
void print(const Module& module, std::string& text);

}  // namespace sheen::ir
