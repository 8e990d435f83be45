#pragma once

#include "ir/module.h"

namespace sheen::passes {

/// A loop of the one form that ESSL 1.00 (appendix A) and SkSL demand:
///
///     for (int counter = start; counter < limit; counter += stride)
///
/// The counter is a scalar variable that the body does not write, the comparison is any, and the rest are constants or
/// specialization constants. A pass that may run for those targets must leave the counter in its variable, and must
/// add nothing to the loop's init, condition or step.
struct CountedLoop {
    ir::ValueId counter;  ///< None if the loop has another form.
    ir::ValueId start;
    ir::ValueId test;  ///< The comparison of the counter with its limit.
    ir::ValueId step;  ///< The addition or subtraction. None if the body never reaches a step, and so there is none.

    explicit operator bool() const {
        return static_cast<bool>(counter);
    }
};

/// Takes time in proportion to the loop's size.
CountedLoop find_counted_loop(const ir::Module& module, ir::ValueId loop);

}  // namespace sheen::passes
