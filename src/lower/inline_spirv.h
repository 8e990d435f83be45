#pragma once

#include <span>

#include "lower/context.h"

// What the source spells out with GL_EXT_spirv_intrinsics. Each part asks for its clause's requirements.

namespace sheen::lower {

ir::TypeId lower_inline_type(Context& context, const front::SpirvType& type);

/// The call of a function that is a `spirv_instruction`.
ir::ValueId lower_inline_call(Context& context, const front::CallExpression& call);

spirv::StorageClass lower_inline_storage_class(Context& context, const front::SpirvClause& clause);

/// Makes the ids that the decorations take, which must stand before a global that has them.
void prepare_inline_decorations(Context& context, const front::SpirvQualifiers& written);

/// A decoration that is spelled out replaces the one of its kind that the target would have had.
void decorate_inline(Context& context, ir::ValueId value, const front::SpirvQualifiers& written);
void decorate_inline(Context& context, ir::FunctionId function, const front::SpirvQualifiers& written);
void decorate_inline(Context& context, ir::TypeId structure, uint32_t index, ir::Member& member,
                     const front::SpirvQualifiers& written);

/// The unit's `spirv_execution_mode`s, after those of `modes` that they do not replace.
std::span<const ir::ExecutionMode> add_inline_modes(Context& context, std::span<const ir::ExecutionMode> modes);

}  // namespace sheen::lower
