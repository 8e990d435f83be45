#pragma once

#include <cstdint>

#include "ir/builder.h"

// The arithmetic that SkSL's runtime effects leave to Skia. Colours with an alpha are premultiplied.

namespace sheen::lower {

constexpr uint32_t color_matrix_size = 20;
constexpr uint32_t blend_weight_count = 5;

/// Applies the array at `matrix`, which has 4 rows of 5, as Skia's matrix colour filter does.
ir::ValueId apply_color_matrix(ir::Builder& builder, ir::ValueId matrix, ir::ValueId color);

/// With the array `k` at `weights`: min(s * (k0 + k1 * d.a) + d * (k2 + k3 * s.a) + s * d * k4, 1).
ir::ValueId blend_colors(ir::Builder& builder, ir::ValueId weights, ir::ValueId source, ir::ValueId destination);

/// The transfer function of IEC 61966-2-1 and its inverse, mirrored for negative values.
ir::ValueId srgb_to_linear(ir::Builder& builder, ir::ValueId color);
ir::ValueId linear_to_srgb(ir::Builder& builder, ir::ValueId color);

}  // namespace sheen::lower
