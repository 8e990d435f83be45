#pragma once

#include "lower/context.h"

// Buffer references, as pointers to PhysicalStorageBuffer storage.

namespace sheen::lower {

/// Of the block of a reference.
front::Packing packing_of(const front::Struct& block);

/// The same address as a value of `type`. Each side is a reference, a `uint64_t` or a `uvec2`.
ir::ValueId reinterpret_address(Context& context, ir::ValueId address, const front::Type* type);

/// A sum or a difference where one side or both are of the type `reference`.
ir::ValueId apply_to_references(Context& context, front::BinaryOperator operation, const front::Type* reference,
                                ir::ValueId left, ir::ValueId right);

/// What is known of the alignment of memory that `access` reaches through a reference, in bytes.
uint32_t alignment_of(Context& context, const front::Expression& access);

}  // namespace sheen::lower
