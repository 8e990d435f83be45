#include <algorithm>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/images.h"

// The instructions that sample, gather, fetch, read and write texels: SPIR-V 1.6, section 3.3.10.

namespace sheen::spirv::validate {
namespace {

using enum AccessTrait;

struct AccessRow {
    Op dense = Op::Nop;
    Op sparse = Op::Nop;
    AccessTraits traits;
};

constexpr AccessRow access_rows[] = {
    {Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod, {ImplicitLod}},
    {Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod, {ExplicitLod}},
    {Op::ImageFetch, Op::ImageSparseFetch, {Fetch}},
    {Op::ImageRead, Op::ImageSparseRead, {Read}},
    {Op::ImageWrite, Op::ImageWrite, {Write}},
    {Op::ImageGather, Op::ImageSparseGather, {Gather}},
    {Op::ImageDrefGather, Op::ImageSparseDrefGather, {Gather, Dref}},
    {Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod, {ImplicitLod, Dref}},
    {Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod, {ExplicitLod, Dref}},
    {Op::ImageSampleProjImplicitLod, Op::ImageSparseSampleProjImplicitLod, {ImplicitLod, Projective}},
    {Op::ImageSampleProjExplicitLod, Op::ImageSparseSampleProjExplicitLod, {ExplicitLod, Projective}},
    {Op::ImageSampleProjDrefImplicitLod, Op::ImageSparseSampleProjDrefImplicitLod, {ImplicitLod, Projective, Dref}},
    {Op::ImageSampleProjDrefExplicitLod, Op::ImageSparseSampleProjDrefExplicitLod, {ExplicitLod, Projective, Dref}},
};

constexpr Vuid no_3d_comparison{"StandaloneSpirv-OpImage-04777"};

/// The type of the texel that is read or written. Null, after a report, for a malformed sparse result.
const TypeFacts* find_texel(Validator& validator, const Instruction& instruction, AccessTraits traits) {
    if (traits.has(Write)) {
        return &validator.type_of(instruction.word(3));
    }
    const TypeFacts& result = validator.type(instruction.type);
    if (!traits.has(Sparse)) {
        return &result;
    }
    const std::span<const ResultId> members = result.members();
    if (members.size() != 2 || !validator.type(members[0]).is_scalar(Number::Integer)) {
        validator.fail(instruction, "the result must be a struct of an integer residency code and a texel");
        return nullptr;
    }
    return &validator.type(members[1]);
}

bool check_read_result(Validator& validator, const ImageAccess& access) {
    const bool is_opencl = validator.rules.environment.is_opencl();
    if (is_opencl && access.image.is_depth) {
        return access.texel.is_scalar(Number::Float) ||
               validator.fail(access.instruction, "in OpenCL a depth image gives a float, not {}",
                              validator.describe(access.texel.id));
    }
    return access.texel.count == 4 || !(is_opencl || validator.is_vulkan()) ||
           validator.fail(access.instruction, Vuid{"StandaloneSpirv-Result-04780"},
                          "in this environment a read gives a vector of 4 components, not {}",
                          validator.describe(access.texel.id));
}

bool check_texel(Validator& validator, const ImageAccess& access) {
    const TypeFacts& texel = access.texel;
    std::string_view shape = "a vector of 4 integers or floats";
    bool has_shape = texel.is_vector() && texel.count == 4;
    if (access.is(Read) || access.is(Write)) {
        shape = "a scalar or a vector of integers or floats";
        has_shape = texel.is_scalar() || texel.is_vector();
    } else if (access.is(Dref) && !access.is(Gather)) {
        shape = "one integer or float";
        has_shape = texel.is_scalar();
    }
    if (!has_shape || texel.number == Number::Bool) {
        return validator.fail(access.instruction, "the texel of {} must be {}, not {}", spell(access.instruction.op),
                              shape, validator.describe(texel.id));
    }
    const bool takes_any = validator.type(access.image.sampled_type).op == Op::TypeVoid && !access.is(Dref);
    if (!takes_any && texel.scalar != access.image.sampled_type) {
        return validator.fail(access.instruction, "each component of the texel must be {} like the image's, not {}",
                              validator.describe(access.image.sampled_type), validator.describe(texel.scalar));
    }
    return !access.is(Read) || check_read_result(validator, access);
}

bool allows_dim(const ImageAccess& access) {
    const Dim dim = access.image.dim;
    if (access.is(Projective)) {
        return dim == Dim::D1 || dim == Dim::D2 || dim == Dim::D3 || dim == Dim::Rect;
    }
    if (access.is(Gather)) {
        return dim == Dim::D2 || dim == Dim::Cube || dim == Dim::Rect;
    }
    if (dim == Dim::SubpassData) {
        return access.is(Read) && !access.is(Sparse);
    }
    return dim != Dim::TileImageDataEXT && !(access.is(Fetch) && dim == Dim::Cube);
}

bool check_image_shape(Validator& validator, const ImageAccess& access) {
    const Instruction& instruction = access.instruction;
    const ImageType& image = access.image;
    if (access.is(Dref) && image.dim == Dim::D3 && validator.is_vulkan()) {
        return validator.fail(instruction, no_3d_comparison, "Vulkan cannot compare depths in a 3D image");
    }
    if (!allows_dim(access)) {
        return validator.fail(instruction, "{} cannot take a {} image", spell(instruction.op), spell(image.dim));
    }
    if (access.has_sampler() && image.is_multisampled) {
        return validator.fail(instruction, "a multisampled image cannot be sampled; fetch from it instead");
    }
    if (access.is(Projective) && image.is_arrayed) {
        return validator.fail(instruction, "{} cannot take an arrayed image", spell(instruction.op));
    }
    return !access.is(Fetch) || image.sampling == Sampling::Sampled ||
           validator.fail(instruction, "{} needs an image with 'Sampled' 1", spell(instruction.op));
}

/// `Shader` stands for none.
Capability storage_capability(const ImageType& image) {
    switch (image.dim) {
        case Dim::D1:
            return Capability::Image1D;
        case Dim::Rect:
            return Capability::ImageRect;
        case Dim::Buffer:
            return Capability::ImageBuffer;
        case Dim::Cube:
            return image.is_arrayed ? Capability::ImageCubeArray : Capability::Shader;
        default:
            return Capability::Shader;
    }
}

bool check_storage_image(Validator& validator, const ImageAccess& access) {
    const ImageType& image = access.image;
    const auto require = [&](Capability capability, std::string_view what) {
        return validator.has(capability) ||
               validator.fail(access.instruction, "{} {} needs the capability {}",
                              access.is(Read) ? "reading" : "writing", what, spell(capability));
    };
    if (image.sampling == Sampling::Sampled) {
        return validator.fail(access.instruction, "{} needs a storage image, but this one has 'Sampled' 1",
                              spell(access.instruction.op));
    }
    if (image.sampling == Sampling::Storage) {
        const Capability for_dim = storage_capability(image);
        if (for_dim != Capability::Shader && !require(for_dim, "a storage image of this dimensionality")) {
            return false;
        }
        if (image.is_multisampled && image.is_arrayed &&
            !require(Capability::ImageMSArray, "an arrayed, multisampled storage image")) {
            return false;
        }
    }
    const Capability formatless =
        access.is(Read) ? Capability::StorageImageReadWithoutFormat : Capability::StorageImageWriteWithoutFormat;
    return !validator.is_vulkan() || image.format != ImageFormat::Unknown || image.dim == Dim::SubpassData ||
           require(formatless, "an image of unknown format");
}

bool check_access_coordinate(Validator& validator, const ImageAccess& access, ResultId coordinate) {
    EnumSet<Number> numbers = {access.has_sampler() ? Number::Float : Number::Integer};
    if (access.is(Read) || access.is(Write)) {
        numbers.add(Number::Float);
    } else if (access.is(ExplicitLod) && !access.is(Dref) && !access.is(Projective) &&
               validator.has(Capability::Kernel)) {
        numbers.add(Number::Integer);
    }
    uint32_t components = access.image.axes() + (access.is(Projective) ? 1 : 0);
    // Without a sampler, a cube's face and layer share the third component.
    if (access.has_sampler() || access.image.dim != Dim::Cube) {
        components += access.image.layer_components();
    }
    return check_coordinate(validator, access.instruction, coordinate, numbers, components);
}

bool is_zero_vector(const Validator& validator, ResultId id) {
    const Instruction& value = validator.definition(id);
    const auto is_zero = [&](ResultId part) {
        return validator.constant_value(part) == 0U;
    };
    return value.op == Op::ConstantNull ||
           (value.op == Op::ConstantComposite && std::ranges::all_of(value.words_from(3), is_zero));
}

bool check_subpass_read(Validator& validator, const Instruction& instruction) {
    if (validator.is_vulkan() && !is_zero_vector(validator, instruction.word(4))) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-SubpassData-04660"},
                              "subpass data can be read only at the constant coordinate (0, 0)");
    }
    return validator.require_models(instruction, {Model::Fragment}, {}, "a SubpassData image");
}

bool check_gathered_component(Validator& validator, const Instruction& instruction) {
    const ResultId component = instruction.word(5);
    return require_32_bit_scalar(validator, instruction, "the component to gather", component, Number::Integer) &&
           (!validator.is_vulkan() || is_constant_declaration(validator.definition(component).op) ||
            validator.fail(instruction, Vuid{"StandaloneSpirv-OpImageGather-04664"},
                           "in Vulkan the component to gather must be a constant"));
}

/// The operand after the coordinate, where there is one, and the image operands.
bool check_later_operands(Validator& validator, const ImageAccess& access) {
    const Instruction& instruction = access.instruction;
    if (access.is(Dref)) {
        return require_32_bit_scalar(validator, instruction, "the reference depth", instruction.word(5),
                                     Number::Float) &&
               check_image_operands(validator, access, 6);
    }
    if (access.is(Gather)) {
        return check_gathered_component(validator, instruction) && check_image_operands(validator, access, 6);
    }
    return check_image_operands(validator, access, access.is(Write) ? 4 : 5);
}

}  // namespace

AccessTraits access_traits(Op op) {
    // Most instructions of a module end here.
    if (op < Op::ImageSampleImplicitLod || (op > Op::ImageWrite && op < Op::ImageSparseSampleImplicitLod)) {
        return {};
    }
    for (const AccessRow& row : access_rows) {
        if (op == row.dense) {
            return row.traits;
        }
        if (op == row.sparse) {
            return row.traits | AccessTraits{Sparse};
        }
    }
    return {};
}

bool check_image_access(Validator& validator, const Instruction& instruction) {
    const AccessTraits traits = access_traits(instruction.op);
    const TypeFacts* texel = find_texel(validator, instruction, traits);
    if (texel == nullptr) {
        return false;
    }
    ImageAccess access{instruction, traits, {}, *texel};
    const size_t image_word = traits.has(Write) ? 1 : 3;
    access.image = access.has_sampler() ? require_sampled_image(validator, instruction, image_word)
                                        : require_image(validator, instruction, image_word);
    if (!access.image || !check_image_shape(validator, access) || !check_texel(validator, access)) {
        return false;
    }
    if (traits.has_any({Read, Write}) && !check_storage_image(validator, access)) {
        return false;
    }
    if (!check_access_coordinate(validator, access, instruction.word(image_word + 1)) ||
        !check_later_operands(validator, access)) {
        return false;
    }
    return access.image.dim != Dim::SubpassData || check_subpass_read(validator, instruction);
}

}  // namespace sheen::spirv::validate
