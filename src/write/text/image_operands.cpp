#include "write/text/image_operands.h"

namespace sheen::write::text {

using spirv::ImageOperands;
using spirv::Op;

ImageAccess image_access_of(ir::Opcode opcode) {
    const Op op = opcode.as_spirv();
    if (op == Op::ImageRead || op == Op::ImageSparseRead) {
        return {.action = ImageAction::Read, .is_sparse = op == Op::ImageSparseRead};
    }
    if (op == Op::ImageWrite) {
        return {.action = ImageAction::Write};
    }
    // Eight ways to sample, then a fetch and two gathers. The sparse ones are in the same order.
    const bool is_sparse = op >= Op::ImageSparseSampleImplicitLod;
    const Op first = is_sparse ? Op::ImageSparseSampleImplicitLod : Op::ImageSampleImplicitLod;
    const uint32_t place = static_cast<uint32_t>(op) - static_cast<uint32_t>(first);
    if (place < 8) {
        return {ImageAction::Sample, (place & 2U) != 0, (place & 4U) != 0, is_sparse};
    }
    if (place > 10) {
        return {};
    }
    return {place == 8 ? ImageAction::Fetch : ImageAction::Gather, place == 10, false, is_sparse};
}

unsigned coordinate_count(const ir::ImageType& image, ImageAction action) {
    const bool has_face_index =
        image.dimension == spirv::Dim::Cube && (action == ImageAction::Read || action == ImageAction::Write);
    unsigned count = image.dimension == spirv::Dim::D1 || image.dimension == spirv::Dim::Buffer ? 1 : 2;
    count += image.dimension == spirv::Dim::D3 || image.dimension == spirv::Dim::Cube ? 1 : 0;
    return count + (image.is_arrayed && !has_face_index ? 1 : 0);
}

ImageOptions read_image_options(const ir::Instruction& instruction, ImageAccess access) {
    ImageOptions options;
    const bool has_third =
        access.has_reference || access.action == ImageAction::Gather || access.action == ImageAction::Write;
    ir::Operands rest = instruction.operands.subspan(has_third ? 3 : 2);
    if (access.is_sparse) {
        options.texel = rest.back().value();
        rest = rest.first(rest.size() - 1);
    }
    if (rest.empty()) {
        return options;
    }
    const auto mask = static_cast<ImageOperands>(rest[0].word);
    size_t next = 1;
    const auto take = [&](ImageOperands bits) {
        return has_any(mask, bits) ? rest[next++].value() : ir::ValueId();
    };
    options.bias = take(ImageOperands::Bias);
    options.lod = take(ImageOperands::Lod);
    options.dx = take(ImageOperands::Grad);
    options.dy = take(ImageOperands::Grad);
    options.offset = take(ImageOperands::ConstOffset | ImageOperands::Offset | ImageOperands::ConstOffsets);
    options.sample = take(ImageOperands::Sample);
    options.least_lod = take(ImageOperands::MinLod);
    options.has_variable_offset = has_any(mask, ImageOperands::Offset);
    options.has_four_offsets = has_any(mask, ImageOperands::ConstOffsets);
    options.has_other = next != rest.size();
    return options;
}

}  // namespace sheen::write::text
