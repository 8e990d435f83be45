#pragma once

#include <string>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "ir/module.h"
#include "write/glsl/target.h"
#include "write/text/names.h"
#include "write/text/output.h"

namespace sheen::write::text {
class Plan;
}

namespace sheen::write::glsl {

struct State;

/// What the parts of the GLSL writer share while they write one module.
struct Context {
    ir::Module& module;
    GlslTarget target;
    Arena& arena;  ///< Reset for each module.
    diag::Diagnostics& diagnostics;
    text::Output out;
    text::Names names;
    State& state;
    const text::Plan* plan = nullptr;                 ///< Null outside `write_functions`.
    Span span = {};                                   ///< Of what is being written, for errors.
    std::span<std::string_view> function_names = {};  ///< By function.
};

}  // namespace sheen::write::glsl
