#pragma once

#include "ir/builder.h"

namespace sheen::passes {

struct OpenLoop {
    ir::ValueId loop;
    ir::ValueId counter;  ///< The variable.
    ir::Position after;
};

/// Adds a `CountedLoop` over the `int`s below `count`, and moves the builder into its body.
OpenLoop open_counted_loop(ir::Builder& builder, uint32_t count, std::string_view name);

/// The same for a constant or a specialization constant of any integer type.
OpenLoop open_counted_loop(ir::Builder& builder, ir::ValueId count, std::string_view name);

/// Ends the body, and moves the builder to after the loop.
void close_counted_loop(ir::Builder& builder, const OpenLoop& open);

/// Adds an `If` with nothing on its other side, and moves the builder before the `Exit` that ends the first.
ir::ValueId open_if(ir::Builder& builder, ir::ValueId condition);

}  // namespace sheen::passes
