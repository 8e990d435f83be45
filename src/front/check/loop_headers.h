#pragma once

#include "front/check/context.h"

// The one form of loop that ESSL 1.00's appendix A demands of an implementation. WebGL and SkSL's strict ES2 have no
// other.

namespace sheen::front {

/// What a `for` lacks to have that form.
struct HeaderFault {
    std::string_view demand;  ///< It completes "a 'for' must". Empty if nothing is lacking.
    Span span;
};

/// The one variable that a `for` declares, if it declares exactly one.
Variable* declared_index(const LoopStatement& loop);

/// Whether an error has been reported in the header.
bool has_poisoned_header(const LoopStatement& loop);

HeaderFault find_header_fault(const LoopStatement& loop);

/// Whether `variable` is in `Context::loop_indices`.
bool is_loop_index(const Context& context, const Variable& variable);

}  // namespace sheen::front
