#pragma once

#include <cstdint>

#include "base/enum_set.h"
#include "spirv/validate/validator.h"

// What the files that check image instructions share.

namespace sheen::spirv::validate {

/// The `Sampled` operand of an image type.
enum class Sampling : uint8_t { Unknown, Sampled, Storage };

/// The operands of an `OpTypeImage`.
struct ImageType {
    ImageType() = default;
    explicit ImageType(const Instruction& declaration);

    ResultId id = 0;  ///< Zero for what is not an image type.
    ResultId sampled_type = 0;
    Dim dim = {};
    ImageFormat format = {};
    Sampling sampling = Sampling::Unknown;
    bool is_depth = false;
    bool is_arrayed = false;
    bool is_multisampled = false;

    explicit operator bool() const {
        return id != 0;
    }

    /// The components of a coordinate that lie within one layer.
    uint32_t axes() const;

    uint32_t layer_components() const {
        return is_arrayed ? 1 : 0;
    }

    /// Whether its dimensionality allows levels of detail.
    bool can_have_levels() const {
        return dim == Dim::D1 || dim == Dim::D2 || dim == Dim::D3 || dim == Dim::Cube;
    }
};

/// What a known image format converts its texels to.
struct TexelKind {
    Number number = Number::Float;
    uint32_t width = 32;
    bool is_signed = false;
};

enum class AccessTrait : uint8_t {
    ImplicitLod,
    ExplicitLod,
    Gather,
    Fetch,
    Read,
    Write,
    Dref,
    Projective,
    Sparse,
};

using AccessTraits = EnumSet<AccessTrait>;

/// An instruction that samples, reads or writes texels.
struct ImageAccess {
    const Instruction& instruction;
    AccessTraits traits;
    ImageType image;
    const TypeFacts& texel;

    bool is(AccessTrait trait) const {
        return traits.has(trait);
    }

    /// Whether it takes a sampled image.
    bool has_sampler() const {
        return traits.has_any({AccessTrait::ImplicitLod, AccessTrait::ExplicitLod, AccessTrait::Gather});
    }
};

std::string_view spell(Dim dim);
std::string_view spell(ImageFormat format);
TexelKind texel_kind(ImageFormat format);

/// The image type of the value at `word`, which must be an image. Reports and gives a false type otherwise.
ImageType require_image(Validator& validator, const Instruction& instruction, size_t word);

/// Likewise, for a value that must be a sampled image.
ImageType require_sampled_image(Validator& validator, const Instruction& instruction, size_t word);

/// The value `id`, which messages call `role`, must be a 32-bit scalar.
bool require_32_bit_scalar(Validator& validator, const Instruction& instruction, std::string_view role, ResultId id,
                           Number number);

/// The coordinate must be a scalar or a vector of 32-bit `numbers`, with at least so many components.
bool check_coordinate(Validator& validator, const Instruction& instruction, ResultId coordinate,
                      EnumSet<Number> numbers, uint32_t components);

/// Empty for an opcode that is no `ImageAccess`.
AccessTraits access_traits(Op op);

bool check_image_access(Validator& validator, const Instruction& instruction);
bool check_image_operands(Validator& validator, const ImageAccess& access, size_t mask_word);
bool check_image_query(Validator& validator, const Instruction& instruction);
bool check_texel_pointer(Validator& validator, const Instruction& instruction);

bool is_image_processing(Op op);
bool check_image_processing(Validator& validator, const Instruction& instruction);

/// An image that is set aside for image processing must not be used by this ordinary instruction.
bool check_not_for_processing(Validator& validator, const Instruction& instruction);

}  // namespace sheen::spirv::validate
