#pragma once

#include <cstdint>

namespace sheen::write::text {

/// What a conditional expression can choose between.
enum class Choices : uint8_t { Anything, NoAggregates, ScalarsAndVectors };

/// Where a language departs from C in its expressions and statements.
struct Grammar {
    Choices choices = Choices::Anything;
    bool short_circuits = true;  ///< A choice, `&&` and `||` evaluate only what they need.
    /// As in GLSL: `==` gives one bool, vectors are compared by functions, and constructors convert their arguments.
    bool is_like_glsl = false;
    /// As in WGSL: there is no `do`, comma, `?:`, fall-through or `++` in an expression, parameters are constant, and
    /// mixed operators need parentheses.
    bool is_like_wgsl = false;
    bool has_compound_matrix_products = true;
    /// Every loop is a counted one, and an index that is made of constants and counters stays so (ESSL 1.00,
    /// appendix A).
    bool counts_loops = false;
    /// Bounds the recursion of the writers, and that of the drivers' parsers.
    uint8_t deepest_expression = 40;
};

}  // namespace sheen::write::text
