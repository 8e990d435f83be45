#pragma once

#include "spirv/validate/flow_graph.h"

namespace sheen::spirv::validate {

/// Checks that a function's control flow is structured, as shaders need. It reports one fault at most, since a
/// misplaced block puts all that it dominates into the wrong construct.
bool check_constructs(Validator& validator, const FlowGraph& graph);

}  // namespace sheen::spirv::validate
