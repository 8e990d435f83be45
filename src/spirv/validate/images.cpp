#include "spirv/validate/images.h"

#include <algorithm>

// Image instructions: SPIR-V 1.6, section 3.3.10. Here are those that make and take apart sampled images, the reads of
// tile images, and the checks that all kinds share.

namespace sheen::spirv::validate {
namespace {

bool is_query(Op op) {
    return op >= Op::ImageQueryFormat && op <= Op::ImageQuerySamples;
}

bool differ_only_in_depth(const Instruction& left, const Instruction& right) {
    return left.word(2) == right.word(2) && left.word(3) == right.word(3) &&
           std::ranges::equal(left.words_from(5), right.words_from(5));
}

bool check_sampled_image(Validator& validator, const Instruction& instruction) {
    const Instruction& result = validator.definition(instruction.type);
    if (result.op != Op::TypeSampledImage) {
        return validator.fail(instruction, "the result must be a sampled image, not {}",
                              validator.describe(instruction.type));
    }
    const ImageType image = require_image(validator, instruction, 3);
    if (!image) {
        return false;
    }
    if (!differ_only_in_depth(validator.definition(image.id), validator.definition(result.word(2)))) {
        return validator.fail(instruction, "the image's type {} may differ from the result's {} only in 'Depth'",
                              validator.name(image.id), validator.name(result.word(2)));
    }
    const TypeFacts& sampler = validator.type_of(instruction.word(4));
    return sampler.op == Op::TypeSampler ||
           validator.fail(instruction, "{} must be a sampler, not {}", validator.name(instruction.word(4)),
                          validator.describe(sampler.id));
}

bool check_image_extraction(Validator& validator, const Instruction& instruction) {
    const ImageType image = require_sampled_image(validator, instruction, 3);
    return image && (image.id == instruction.type ||
                     validator.fail(instruction, "the result must have the type {} of the image inside {}",
                                    validator.name(image.id), validator.name(instruction.word(3))));
}

bool check_texels_resident(Validator& validator, const Instruction& instruction) {
    if (!validator.type(instruction.type).is_scalar(Number::Bool)) {
        return validator.fail(instruction, "the result must be a bool, not {}", validator.describe(instruction.type));
    }
    const TypeFacts& code = validator.type_of(instruction.word(3));
    return code.is_scalar(Number::Integer) ||
           validator.fail(instruction, "the residency code must be an integer, not {}", validator.describe(code.id));
}

bool check_color_attachment(Validator& validator, const Instruction& instruction) {
    const TypeFacts& result = validator.type(instruction.type);
    if (!result.is_scalar_or_vector(Number::Float) && !result.is_scalar_or_vector(Number::Integer)) {
        return validator.fail(instruction, "the result must be a scalar or a vector of integers or floats, not {}",
                              validator.describe(result.id));
    }
    const ImageType image = require_image(validator, instruction, 3);
    if (!image) {
        return false;
    }
    if (image.dim != Dim::TileImageDataEXT) {
        return validator.fail(instruction, "the attachment must be a TileImageDataEXT image, not a {} image",
                              spell(image.dim));
    }
    return result.scalar == image.sampled_type ||
           validator.fail(instruction, "each component of the result must be {} like the attachment's, not {}",
                          validator.describe(image.sampled_type), validator.describe(result.scalar));
}

/// SPV_EXT_shader_tile_image.
bool check_attachment_read(Validator& validator, const Instruction& instruction) {
    const bool is_color = instruction.op == Op::ColorAttachmentReadEXT;
    const Number number = instruction.op == Op::DepthAttachmentReadEXT ? Number::Float : Number::Integer;
    const bool has_right_result =
        is_color ? check_color_attachment(validator, instruction)
                 : require_32_bit_scalar(validator, instruction, "the result", instruction.result, number);
    const ResultId sample = instruction.word(is_color ? 4 : 3);
    return has_right_result &&
           (sample == 0 || require_32_bit_scalar(validator, instruction, "the sample", sample, Number::Integer)) &&
           validator.require_models(instruction, {Model::Fragment});
}

bool takes_sampled_image(const Validator& validator, Op op) {
    switch (op) {
        case Op::SampledImage:
        case Op::Image:
        case Op::ImageQueryLod:
        case Op::ImageSampleFootprintNV:
        case Op::ConvertSampledImageToUNV:
        case Op::CopyObject:
            return true;
        case Op::Phi:
            return validator.rules.before_hlsl_legalization;
        case Op::Store:
            return validator.has(Capability::BindlessTextureNV);
        default:
            // An access that wants a plain image says so itself.
            return is_image_processing(op) || is_query(op) || !access_traits(op).empty();
    }
}

void check_uses_in(Validator& validator, const FunctionView& function) {
    uint32_t block_start = 0;
    for (const Instruction& user : function.instructions) {
        if (user.op == Op::Label) {
            block_start = user.index;
        }
        for (const OperandPlace& operand : user.operands()) {
            if (operand.kind != OperandKind::IdRef) {
                continue;
            }
            const Instruction& used = validator.definition(user.word(operand.offset));
            if (used.op != Op::SampledImage) {
                continue;
            }
            if (!takes_sampled_image(validator, user.op)) {
                validator.fail(user, "{} comes from OpSampledImage, so it cannot be an operand of {}",
                               validator.name(used.result), spell(user.op));
            } else if (used.index < block_start && user.op != Op::Phi) {
                validator.fail(user, "{} comes from OpSampledImage, so it can be used only in the block that makes it",
                               validator.name(used.result));
            }
        }
    }
}

}  // namespace

ImageType require_image(Validator& validator, const Instruction& instruction, size_t word) {
    const TypeFacts& type = validator.type_of(instruction.word(word));
    if (type.op != Op::TypeImage) {
        validator.fail(instruction, "{} must be an image, not {}", validator.name(instruction.word(word)),
                       validator.describe(type.id));
    }
    return ImageType(*type.declaration);
}

ImageType require_sampled_image(Validator& validator, const Instruction& instruction, size_t word) {
    const TypeFacts& type = validator.type_of(instruction.word(word));
    if (type.op != Op::TypeSampledImage) {
        validator.fail(instruction, "{} must be a sampled image, not {}", validator.name(instruction.word(word)),
                       validator.describe(type.id));
        return {};
    }
    return ImageType(validator.definition(type.declaration->word(2)));
}

bool require_32_bit_scalar(Validator& validator, const Instruction& instruction, std::string_view role, ResultId id,
                           Number number) {
    const TypeFacts& type = validator.type_of(id);
    return (type.is_scalar(number) && type.width == 32) ||
           validator.fail(instruction, "{} must be a 32-bit {}, not {}", role,
                          number == Number::Float ? "float" : "integer", validator.describe(type.id));
}

bool check_coordinate(Validator& validator, const Instruction& instruction, ResultId coordinate,
                      EnumSet<Number> numbers, uint32_t components) {
    const TypeFacts& type = validator.type_of(coordinate);
    if (!type.is_scalar_or_vector(type.number) || !numbers.has(type.number) || type.width != 32) {
        const char* with_floats = numbers.has(Number::Integer) ? "integers or floats" : "floats";
        return validator.fail(instruction, "the coordinate must be a scalar or a vector of 32-bit {}, not {}",
                              numbers.has(Number::Float) ? with_floats : "integers", validator.describe(type.id));
    }
    return type.count >= components ||
           validator.fail(instruction, "the coordinate needs {} components for this image, but has {}", components,
                          type.count);
}

bool concerns_images(Op op) {
    switch (op) {
        case Op::SampledImage:
        case Op::Image:
        case Op::ImageSparseTexelsResident:
        case Op::ImageTexelPointer:
        case Op::UntypedImageTexelPointerEXT:
        case Op::ColorAttachmentReadEXT:
        case Op::DepthAttachmentReadEXT:
        case Op::StencilAttachmentReadEXT:
            return true;
        default:
            return is_query(op) || is_image_processing(op) || !access_traits(op).empty();
    }
}

bool check_images(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::SampledImage:
            return check_sampled_image(validator, instruction);
        case Op::Image:
            return check_image_extraction(validator, instruction) && check_not_for_processing(validator, instruction);
        case Op::ImageSparseTexelsResident:
            return check_texels_resident(validator, instruction);
        case Op::ImageTexelPointer:
        case Op::UntypedImageTexelPointerEXT:
            return check_texel_pointer(validator, instruction);
        case Op::ColorAttachmentReadEXT:
        case Op::DepthAttachmentReadEXT:
        case Op::StencilAttachmentReadEXT:
            return check_attachment_read(validator, instruction);
        default:
            break;
    }
    if (is_image_processing(instruction.op)) {
        return check_image_processing(validator, instruction);
    }
    const bool is_valid = is_query(instruction.op) ? check_image_query(validator, instruction)
                                                   : check_image_access(validator, instruction);
    return is_valid && check_not_for_processing(validator, instruction);
}

/// Section 2.16.1.
void check_sampled_image_uses(Validator& validator) {
    if (!validator.module.has(Op::SampledImage)) {
        return;
    }
    for (const FunctionView& function : validator.outline.functions()) {
        if (std::ranges::find(function.instructions, Op::SampledImage, &Instruction::op) !=
            function.instructions.end()) {
            check_uses_in(validator, function);
        }
    }
}

}  // namespace sheen::spirv::validate
