#pragma once

#include <cstddef>

#include "lower/context.h"

// What turns a read of a texture or an image into its twin of GL_ARB_sparse_texture2.

namespace sheen::lower {

/// The `out` argument of a sparse function.
struct SparseTexel {
    Place place;
    ir::TypeId type;  ///< Of the parameter.
};

SparseTexel lower_sparse_texel(Context& context, const front::BuiltinCallExpression& call, size_t position);

/// `opcode` and `operands` are those of the ordinary read. Stores the texel, and gives the residency code.
ir::ValueId emit_sparse_access(Context& context, spirv::Op opcode, ir::Operands operands, const SparseTexel& texel);

}  // namespace sheen::lower
