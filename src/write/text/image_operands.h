#pragma once

#include <cstdint>

#include "ir/module.h"

// The instructions that read or write texels, taken apart.

namespace sheen::write::text {

enum class ImageAction : uint8_t { None, Sample, Fetch, Gather, Read, Write };

struct ImageAccess {
    ImageAction action = ImageAction::None;
    bool has_reference = false;  ///< It compares depths.
    bool is_projective = false;
    bool is_sparse = false;
};

ImageAccess image_access_of(ir::Opcode opcode);

inline bool is_image_query(ir::Opcode opcode) {
    return opcode.as_spirv() >= spirv::Op::ImageQuerySizeLod && opcode.as_spirv() <= spirv::Op::ImageQuerySamples;
}

/// With the layer, and without the divisor of a projection.
unsigned coordinate_count(const ir::ImageType& image, ImageAction action);

struct ImageOptions {
    ir::ValueId bias;
    ir::ValueId lod;
    ir::ValueId dx;
    ir::ValueId dy;
    ir::ValueId offset;
    ir::ValueId sample;
    ir::ValueId least_lod;
    ir::ValueId texel;  ///< The `out` argument that GLSL's writer adds to a sparse access.
    bool has_variable_offset = false;
    bool has_four_offsets = false;
    bool has_other = false;  ///< There is an operand that no language has an argument for.
};

ImageOptions read_image_options(const ir::Instruction& instruction, ImageAccess access);

}  // namespace sheen::write::text
