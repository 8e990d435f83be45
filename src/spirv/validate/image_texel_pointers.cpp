#include "spirv/validate/images.h"

// OpImageTexelPointer (SPIR-V 1.6, section 3.3.8) and its untyped form (SPV_EXT_descriptor_heap).

namespace sheen::spirv::validate {
namespace {

/// SPV_NV_shader_atomic_fp16_vector makes these the target of atomics.
bool is_half_vector(const Validator& validator, const TypeFacts& type) {
    return validator.has(Capability::AtomicFloat16VectorNV) && type.is_vector(Number::Float) && type.width == 16 &&
           (type.count == 2 || type.count == 4);
}

bool check_pointee(Validator& validator, const Instruction& instruction, const ImageType& image) {
    const TypeFacts& pointee = validator.type(validator.type(instruction.type).element);
    if (is_half_vector(validator, pointee) && validator.type(image.sampled_type).number == Number::Float &&
        image.format == (pointee.count == 2 ? ImageFormat::Rg16f : ImageFormat::Rgba16f)) {
        return true;
    }
    return pointee.id == image.sampled_type ||
           validator.fail(instruction, "the result must point to {} like the image's texels, not to {}",
                          validator.describe(image.sampled_type), validator.describe(pointee.id));
}

bool check_texel_coordinate(Validator& validator, const Instruction& instruction, const ImageType& image,
                            ResultId coordinate) {
    if (image.is_arrayed && image.dim != Dim::D1 && image.dim != Dim::D2 && image.dim != Dim::Cube) {
        return validator.fail(instruction, "there are no pointers to the texels of an arrayed {} image",
                              spell(image.dim));
    }
    const uint32_t components = image.dim == Dim::Cube ? 3 : image.axes() + image.layer_components();
    const uint32_t given = validator.type_of(coordinate).count;
    return check_coordinate(validator, instruction, coordinate, {Number::Integer}, components) &&
           (given == components ||
            validator.fail(instruction, "the coordinate must have exactly {} components for this image, but has {}",
                           components, given));
}

bool check_sample(Validator& validator, const Instruction& instruction, const ImageType& image, ResultId sample) {
    const TypeFacts& type = validator.type_of(sample);
    if (!type.is_scalar(Number::Integer)) {
        return validator.fail(instruction, "the sample must be an integer, not {}", validator.describe(type.id));
    }
    return image.is_multisampled || validator.constant_value(sample) == 0U ||
           validator.fail(instruction, "the image is not multisampled, so the sample must be the constant 0");
}

bool check_atomic_format(Validator& validator, const Instruction& instruction, ImageFormat format) {
    using enum ImageFormat;
    if (format == R32i || format == R32ui || format == R32f || format == R64i || format == R64ui) {
        return true;
    }
    if ((format == Rg16f || format == Rgba16f) && validator.has(Capability::AtomicFloat16VectorNV)) {
        return true;
    }
    const Vuid vuid{instruction.op == Op::ImageTexelPointer ? "StandaloneSpirv-OpImageTexelPointer-04658"
                                                            : "StandaloneSpirv-OpUntypedImageTexelPointerEXT-11416"};
    return validator.fail(instruction, vuid,
                          "atomics on an image need the format R32i, R32ui, R32f, R64i or R64ui, not {}",
                          spell(format));
}

}  // namespace

bool check_texel_pointer(Validator& validator, const Instruction& instruction) {
    const bool is_typed = instruction.op == Op::ImageTexelPointer;
    const Op pointer_op = is_typed ? Op::TypePointer : Op::TypeUntypedPointerKHR;
    const TypeFacts& result = validator.type(instruction.type);
    if (result.op != pointer_op || result.storage != StorageClass::Image) {
        return validator.fail(instruction, "the result type must be an {} with the storage class Image",
                              spell(pointer_op));
    }
    const size_t image_word = is_typed ? 3 : 4;
    const TypeFacts& pointer = validator.type_of(instruction.word(image_word));
    const ImageType image(validator.definition(is_typed ? pointer.element : instruction.word(3)));
    if (pointer.op != pointer_op || !image) {
        return validator.fail(
            instruction,
            is_typed ? "{} must be a pointer to an image" : "{} must be an untyped pointer, and follow an image type",
            validator.name(instruction.word(image_word)));
    }
    if (image.dim == Dim::SubpassData || image.dim == Dim::TileImageDataEXT) {
        return validator.fail(instruction, "there are no pointers to the texels of a {} image", spell(image.dim));
    }
    return (!is_typed || check_pointee(validator, instruction, image)) &&
           check_texel_coordinate(validator, instruction, image, instruction.word(image_word + 1)) &&
           check_sample(validator, instruction, image, instruction.word(image_word + 2)) &&
           (!validator.is_vulkan() || check_atomic_format(validator, instruction, image.format));
}

}  // namespace sheen::spirv::validate
