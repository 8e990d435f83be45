#pragma once

#include <cstdint>
#include <string_view>

#include "front/check/context.h"
#include "front/check/declared.h"

// `gl_PerVertex` (GLSL 4.60, sections 7.1 and 7.5), and the two blocks that a mesh shader has in its place.

namespace sheen::front {

constexpr std::string_view per_vertex_block_name = "gl_PerVertex";

enum class BuiltinBlockKind : uint8_t { VertexInputs, VertexOutputs, PrimitiveOutputs };

bool is_builtin_block_name(std::string_view name);

/// The instance of a block, which the stage must have. It is made when it is first asked for.
Variable& builtin_block(Context& context, BuiltinBlockKind kind, Span first_use);

/// Reports a use of a member of a built-in block whose extension is not enabled.
void require_builtin_member(Context& context, const Member& member, Span span);

/// `block` is an input or output block with a built-in name, in a stage that has blocks of that storage.
void redeclare_builtin_block(Context& context, const DeclaredBlock& block);

}  // namespace sheen::front
