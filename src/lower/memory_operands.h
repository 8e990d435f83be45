#pragma once

#include "lower/builtin_operands.h"
#include "lower/context.h"

// What a load or a store says of itself beyond its pointer. Under the Vulkan memory model, that includes what the
// memory qualifiers mean (GL_KHR_memory_scope_semantics).

namespace sheen::lower {

enum class Access : uint8_t { Load, Store };

/// A scope as an operand. Asks for the capability that it needs.
ir::ValueId scope_operand(Context& context, spirv::Scope scope);

/// What the qualifiers of `expression`, which lies in `storage`, ask of an access under the Vulkan memory model.
MemoryOperands memory_model_operands(const Context& context, const front::Expression& expression,
                                     spirv::StorageClass storage);

/// Adds the mask and its parameters, or nothing if `memory` is empty.
void add_memory_operands(Context& context, const MemoryOperands& memory, Access access, OperandList& operands);

/// The same for a read or a write of `image`'s texels, as the bits of an image instruction. Sets `scope` if they need
/// one.
spirv::ImageOperands texel_operands(Context& context, const front::Expression& image, Access access,
                                    ir::ValueId& scope);

ir::ValueId load_through(Context& context, ir::ValueId pointer, const MemoryOperands& memory);
void store_through(Context& context, ir::ValueId pointer, ir::ValueId value, const MemoryOperands& memory);

/// Writes the components of a swizzle one by one. `value` has the components of the vector in memory.
void store_components(Context& context, const Place& place, ir::ValueId value);

}  // namespace sheen::lower
