#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// Which vectors a target can choose between with a bool for each component.
enum class VectorSelect : uint8_t { None, Floats, All };

struct OperatorSupport {
    VectorSelect vector_select = VectorSelect::None;
    bool selects_matrices = true;
    bool has_remainders = false;  ///< The writer sees to SRem and SMod.
};

/// Rewrites the operations that the operators of C's family cannot say: comparisons that treat NaN otherwise,
/// remainders, logic on vectors, and Select on what `?:` does not take. A Select whose conditions are all one bool gets
/// that bool. An SMod stays in a module from GLSL, where it stands for a `%` that is undefined for negative numbers.
///
/// Signs must have been matched. It leaves aliases.
void expand_operators(ir::Module& module, const OperatorSupport& support);

}  // namespace sheen::passes
