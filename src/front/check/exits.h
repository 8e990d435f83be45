#pragma once

#include "front/dialects/language.h"
#include "front/tree/statement.h"

namespace sheen::front {

/// Whether control can reach the end of a function's body. In SkSL this is Skia's verdict, which takes every loop to
/// run at least once and to end, and `discard` for an ordinary statement.
bool can_reach_end(const Language& language, const BlockStatement& body);

}  // namespace sheen::front
