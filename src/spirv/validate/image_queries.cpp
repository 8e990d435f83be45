#include "spirv/validate/images.h"

// The OpImageQuery instructions: SPIR-V 1.6, section 3.3.10.

namespace sheen::spirv::validate {
namespace {

bool check_integer_result(Validator& validator, const Instruction& instruction) {
    return validator.type(instruction.type).is_scalar(Number::Integer) ||
           validator.fail(instruction, "the result must be an integer, not {}", validator.describe(instruction.type));
}

bool check_size_result(Validator& validator, const Instruction& instruction, const ImageType& image) {
    // A cube's size is that of a face.
    const uint32_t components = (image.dim == Dim::Cube ? 2 : image.axes()) + image.layer_components();
    const TypeFacts& result = validator.type(instruction.type);
    return (result.is_scalar_or_vector(Number::Integer) && result.count == components) ||
           validator.fail(instruction, "the size of this image is {} integer{}, but the result is {}", components,
                          components == 1 ? "" : "s", validator.describe(result.id));
}

bool check_has_levels(Validator& validator, const Instruction& instruction, const ImageType& image) {
    if (!image.can_have_levels()) {
        return validator.fail(instruction, "{} needs a 1D, 2D, 3D or Cube image, not a {} image", spell(instruction.op),
                              spell(image.dim));
    }
    return !validator.is_vulkan() || image.sampling == Sampling::Sampled ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-OpImageQuerySizeLod-04659"},
                          "in Vulkan, {} needs an image with 'Sampled' 1", spell(instruction.op));
}

bool check_size_at_level(Validator& validator, const Instruction& instruction, const ImageType& image) {
    if (image.is_multisampled) {
        return validator.fail(instruction, "a multisampled image has no levels; use OpImageQuerySize");
    }
    return check_has_levels(validator, instruction, image) && check_size_result(validator, instruction, image) &&
           require_32_bit_scalar(validator, instruction, "the level of detail", instruction.word(4), Number::Integer);
}

bool check_size(Validator& validator, const Instruction& instruction, const ImageType& image) {
    if (image.dim == Dim::SubpassData || image.dim == Dim::TileImageDataEXT) {
        return validator.fail(instruction, "a {} image has no size to query", spell(image.dim));
    }
    if (image.can_have_levels() && !image.is_multisampled && image.sampling == Sampling::Sampled) {
        return validator.fail(instruction, "this image has a size for each level; use OpImageQuerySizeLod");
    }
    return check_size_result(validator, instruction, image);
}

bool check_level_query(Validator& validator, const Instruction& instruction) {
    const TypeFacts& result = validator.type(instruction.type);
    if (!result.is_vector(Number::Float) || result.count != 2) {
        return validator.fail(instruction, "the result must be a vector of 2 floats, not {}",
                              validator.describe(result.id));
    }
    const ImageType image = require_sampled_image(validator, instruction, 3);
    return image && check_has_levels(validator, instruction, image) &&
           check_coordinate(validator, instruction, instruction.word(4), {Number::Float}, image.axes());
}

}  // namespace

bool check_image_query(Validator& validator, const Instruction& instruction) {
    if (instruction.op == Op::ImageQueryLod) {
        return check_level_query(validator, instruction);
    }
    const ImageType image = require_image(validator, instruction, 3);
    if (!image) {
        return false;
    }
    switch (instruction.op) {
        case Op::ImageQuerySizeLod:
            return check_size_at_level(validator, instruction, image);
        case Op::ImageQuerySize:
            return check_size(validator, instruction, image);
        case Op::ImageQueryLevels:
            return check_integer_result(validator, instruction) && check_has_levels(validator, instruction, image);
        case Op::ImageQuerySamples:
            return check_integer_result(validator, instruction) &&
                   ((image.dim == Dim::D2 && image.is_multisampled) ||
                    validator.fail(instruction, "OpImageQuerySamples needs a multisampled 2D image"));
        default:
            return check_integer_result(validator, instruction) &&
                   (image.dim != Dim::TileImageDataEXT ||
                    validator.fail(instruction, "a TileImageDataEXT image has no format to query"));
    }
}

}  // namespace sheen::spirv::validate
