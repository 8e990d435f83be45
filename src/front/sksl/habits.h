#pragma once

#include "front/check/context.h"

namespace sheen::front::sksl {

/// How a word that means nothing to this program is used.
enum class Use : uint8_t { Value, Call, Declaration, Global };

/// Where such a word is a habit from GLSL, reports it with a note that gives the SkSL way, and returns true.
bool report_glsl_habit(Context& context, const Identifier& word, Use use);

}  // namespace sheen::front::sksl
