#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// Declares the unit's globals. A built-in variable outside a block is left for its first use.
void lower_globals(Context& context);

/// Runs the initialisers of globals that are not constant, at the builder's position.
void run_global_initializers(Context& context);

/// Gives a local variable its storage, or a local specialization constant its value. Runs no initialiser.
void declare_local(Context& context, const front::Variable& variable);

/// Makes `value` stand for `variable`, with its name and its precision.
void bind(Context& context, const front::Variable& variable, ir::ValueId value,
          std::span<const ir::Decoration> decorations = {});

/// A pointer to the variable, or its value if it has no storage.
ir::ValueId binding_of(Context& context, const front::Variable& variable);

/// A specialization constant whose default is the constant `initial`.
ir::ValueId add_specialization_constant(Context& context, std::string_view name, uint32_t id, ir::ValueId initial,
                                        Span span = {});

/// A global variable that holds a constant or a specialization constant, so that it can be indexed.
ir::ValueId table_of(Context& context, ir::ValueId constant);

}  // namespace sheen::lower
