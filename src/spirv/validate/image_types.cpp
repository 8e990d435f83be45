#include "spirv/validate/images.h"

// OpTypeImage and OpTypeSampledImage: SPIR-V 1.6, section 3.3.6.

namespace sheen::spirv::validate {
namespace {

constexpr size_t depth_word = 4;
constexpr size_t access_qualifier_word = 9;
constexpr Vuid sampling_is_known{"StandaloneSpirv-OpTypeImage-04657"};

bool check_literals(Validator& validator, const Instruction& instruction) {
    struct Literal {
        FixedText<7> name;
        uint32_t most = 0;
    };
    static constexpr Literal literals[] = {{"Depth", 2}, {"Arrayed", 1}, {"MS", 1}, {"Sampled", 2}};
    size_t word = depth_word;
    for (const Literal& literal : literals) {
        const uint32_t value = instruction.word(word++);
        if (value > literal.most) {
            return validator.fail(instruction, "the '{}' operand of an image type is at most {}, not {}",
                                  literal.name.view(), literal.most, value);
        }
    }
    return true;
}

bool check_sampled_type(Validator& validator, const Instruction& instruction, const ImageType& image) {
    const TypeFacts& type = validator.type(image.sampled_type);
    const bool is_int64 = type.is_scalar(Number::Integer) && type.width == 64;
    const bool is_number = type.is_scalar(Number::Integer) || type.is_scalar(Number::Float);
    if (is_int64 && !validator.has(Capability::Int64ImageEXT)) {
        return validator.fail(instruction, "an image of 64-bit integers needs the capability Int64ImageEXT");
    }
    if (validator.is_vulkan()) {
        return is_int64 || (is_number && type.width == 32) ||
               validator.fail(instruction, Vuid{"StandaloneSpirv-OpTypeImage-04656"},
                              "Vulkan's images hold 32-bit floats, or 32-bit or 64-bit integers, but this one holds {}",
                              validator.describe(type.id));
    }
    if (validator.rules.environment.is_opencl()) {
        return type.op == Op::TypeVoid ||
               validator.fail(instruction, "the sampled type of an OpenCL image must be void, not {}",
                              validator.describe(type.id));
    }
    return is_number || type.op == Op::TypeVoid ||
           validator.fail(instruction, "the sampled type of an image must be an integer, a float or void, not {}",
                          validator.describe(type.id));
}

/// Subpass data and tile images stand for attachments of the render pass.
bool check_attachment(Validator& validator, const Instruction& instruction, const ImageType& image) {
    const bool is_tile = image.dim == Dim::TileImageDataEXT;
    const Vuid vuid = is_tile ? Vuid{} : Vuid{"StandaloneSpirv-OpTypeImage-06214"};
    if (image.sampling != Sampling::Storage) {
        return validator.fail(instruction, vuid, "a {} image must have 'Sampled' 2", spell(image.dim));
    }
    if (image.format != ImageFormat::Unknown) {
        return validator.fail(instruction, "a {} image must have the format Unknown, not {}", spell(image.dim),
                              spell(image.format));
    }
    if (image.is_arrayed && (is_tile || validator.is_vulkan())) {
        return validator.fail(instruction, vuid, "a {} image cannot be arrayed", spell(image.dim));
    }
    if (is_tile && validator.type(image.sampled_type).op == Op::TypeVoid) {
        return validator.fail(instruction, "the sampled type of a TileImageDataEXT image cannot be void");
    }
    return !is_tile || instruction.word(depth_word) == 0 ||
           validator.fail(instruction, "a TileImageDataEXT image must have 'Depth' 0");
}

bool check_opencl_image(Validator& validator, const Instruction& instruction, const ImageType& image) {
    if (image.is_arrayed && image.dim != Dim::D1 && image.dim != Dim::D2) {
        return validator.fail(instruction, "OpenCL has arrays of 1D and 2D images, but not of {} images",
                              spell(image.dim));
    }
    if (image.is_multisampled) {
        return validator.fail(instruction, "OpenCL has no multisampled images");
    }
    if (image.sampling != Sampling::Unknown) {
        return validator.fail(instruction, "an OpenCL image must have 'Sampled' 0");
    }
    return instruction.word_count > access_qualifier_word ||
           validator.fail(instruction, "an OpenCL image needs an access qualifier");
}

bool check_vulkan_image(Validator& validator, const Instruction& instruction, const ImageType& image) {
    if (image.sampling == Sampling::Unknown) {
        return validator.fail(instruction, sampling_is_known,
                              "a Vulkan image must have 'Sampled' 1, for sampling, or 2, for storage");
    }
    if (image.dim == Dim::Rect) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-OpTypeImage-09638"}, "Vulkan has no Rect images");
    }
    const TypeFacts& type = validator.type(image.sampled_type);
    const TexelKind texel = texel_kind(image.format);
    return image.format == ImageFormat::Unknown || (type.number == texel.number && type.width == texel.width) ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-Image-04965"},
                          "the format {} gives {}-bit {}, but the sampled type is {}", spell(image.format), texel.width,
                          texel.number == Number::Float ? "floats" : "integers", validator.describe(type.id));
}

bool check_image_type(Validator& validator, const Instruction& instruction) {
    const ImageType image(instruction);
    if (!check_sampled_type(validator, instruction, image) || !check_literals(validator, instruction)) {
        return false;
    }
    if (image.dim == Dim::SubpassData || image.dim == Dim::TileImageDataEXT) {
        if (!check_attachment(validator, instruction, image)) {
            return false;
        }
    } else if (image.is_multisampled && image.sampling == Sampling::Storage &&
               !validator.has(Capability::StorageImageMultisample)) {
        return validator.fail(instruction, "a multisampled storage image needs the capability StorageImageMultisample");
    }
    if (validator.rules.environment.is_opencl()) {
        return check_opencl_image(validator, instruction, image);
    }
    return !validator.is_vulkan() || check_vulkan_image(validator, instruction, image);
}

bool check_sampled_image_type(Validator& validator, const Instruction& instruction) {
    constexpr uint32_t version_1_6 = 0x10600;
    const ImageType image(validator.definition(instruction.word(2)));
    if (!image) {
        return validator.fail(instruction, "a sampled image type is made from an image type, not from {}",
                              validator.describe(instruction.word(2)));
    }
    if (image.sampling == Sampling::Storage) {
        return validator.fail(instruction, sampling_is_known,
                              "{} has 'Sampled' 2, so it cannot be combined with a sampler", validator.name(image.id));
    }
    return image.dim != Dim::Buffer || validator.version() < version_1_6 ||
           validator.fail(instruction, "from SPIR-V 1.6 on, a Buffer image cannot be combined with a sampler");
}

}  // namespace

ImageType::ImageType(const Instruction& declaration) {
    if (declaration.op != Op::TypeImage) {
        return;
    }
    id = declaration.result;
    sampled_type = declaration.word(2);
    dim = declaration.word_as<Dim>(3);
    is_depth = declaration.word(depth_word) == 1;
    is_arrayed = declaration.word(5) != 0;
    is_multisampled = declaration.word(6) != 0;
    sampling = declaration.word_as<Sampling>(7);
    format = declaration.word_as<ImageFormat>(8);
}

uint32_t ImageType::axes() const {
    if (dim == Dim::D1 || dim == Dim::Buffer) {
        return 1;
    }
    return dim == Dim::D3 || dim == Dim::Cube ? 3 : 2;
}

std::string_view spell(Dim dim) {
    return spell(OperandKind::Dim, static_cast<uint32_t>(dim));
}

std::string_view spell(ImageFormat format) {
    return spell(OperandKind::ImageFormat, static_cast<uint32_t>(format));
}

TexelKind texel_kind(ImageFormat format) {
    if (format == ImageFormat::R64i || format == ImageFormat::R64ui) {
        return {Number::Integer, 64, format == ImageFormat::R64i};
    }
    // The formats are numbered in runs: floats, signed integers, unsigned integers.
    if (format >= ImageFormat::Rgba32i && format <= ImageFormat::R8ui) {
        return {Number::Integer, 32, format <= ImageFormat::R8i};
    }
    return {};
}

bool concerns_image_types(Op op) {
    return op == Op::TypeImage || op == Op::TypeSampledImage;
}

bool check_image_types(Validator& validator, const Instruction& instruction) {
    return instruction.op == Op::TypeImage ? check_image_type(validator, instruction)
                                           : check_sampled_image_type(validator, instruction);
}

}  // namespace sheen::spirv::validate
