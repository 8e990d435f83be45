#include <bit>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/images.h"
#include "spirv/validate/scopes.h"

// Image operands: SPIR-V 1.6, section 3.2.13.

namespace sheen::spirv::validate {
namespace {

using enum AccessTrait;

class OperandChecker {
public:
    OperandChecker(Validator& validator, const ImageAccess& access, size_t mask_word)
        : validator_(validator),
          access_(access),
          instruction_(access.instruction),
          image_(access.image),
          mask_(access.instruction.word_as<ImageOperands>(mask_word)),
          next_word_(mask_word + 1) {}

    bool check() {
        if (!check_combination() || !check_opencl()) {
            return false;
        }
        for (auto rest = static_cast<uint32_t>(mask_); rest != 0; rest &= rest - 1) {
            operand_ = static_cast<ImageOperands>(1U << static_cast<unsigned>(std::countr_zero(rest)));
            if (!check_operand()) {
                return false;
            }
        }
        return !validator_.is_vulkan() || check_signedness();
    }

private:
    bool has(ImageOperands operands) const {
        return has_any(mask_, operands);
    }

    ResultId take() {
        return instruction_.word(next_word_++);
    }

    std::string_view name() const {
        return spell(OperandKind::ImageOperands, static_cast<uint32_t>(operand_));
    }

    /// `complaint` follows the operand's name.
    bool require(bool holds, std::string_view complaint) {
        return holds || validator_.fail(instruction_, "the image operand {} {}", name(), complaint);
    }

    bool check_combination() {
        constexpr ImageOperands offsets =
            ImageOperands::ConstOffset | ImageOperands::Offset | ImageOperands::ConstOffsets | ImageOperands::Offsets;
        if (image_.is_multisampled && !has(ImageOperands::Sample)) {
            return validator_.fail(instruction_, "a multisampled image needs the image operand Sample");
        }
        if (has(ImageOperands::Lod) && has(ImageOperands::Grad)) {
            return validator_.fail(instruction_, "the image operands Lod and Grad exclude each other");
        }
        return std::popcount(static_cast<uint32_t>(mask_ & offsets)) <= 1 ||
               validator_.fail(
                   instruction_,
                   "only one of the image operands ConstOffset, Offset, ConstOffsets and Offsets may be given");
    }

    bool check_opencl() {
        if (!validator_.rules.environment.is_opencl()) {
            return true;
        }
        if (access_.is(Write)) {
            return instruction_.word_count < next_word_ ||
                   validator_.fail(instruction_, "in OpenCL, OpImageWrite takes no image operands");
        }
        return !has(ImageOperands::ConstOffset) ||
               validator_.fail(instruction_, "OpenCL does not have the image operand ConstOffset");
    }

    bool check_operand() {
        switch (operand_) {
            case ImageOperands::Bias:
                return require(access_.is(ImplicitLod) || gathers_from_level(), "needs an implicit level of detail") &&
                       check_level(Number::Float);
            case ImageOperands::Lod:
                return check_lod();
            case ImageOperands::Grad:
                return require(access_.is(ExplicitLod), "needs an instruction with an explicit level of detail") &&
                       check_along_axes(take(), Number::Float) && check_along_axes(take(), Number::Float);
            case ImageOperands::ConstOffset:
            case ImageOperands::Offset:
                return check_offset(take());
            case ImageOperands::ConstOffsets:
                return check_four_offsets(take());
            case ImageOperands::Sample:
                return require(image_.is_multisampled, "needs a multisampled image") &&
                       check_scalar(take(), Number::Integer);
            case ImageOperands::MinLod:
                return require(access_.is(ImplicitLod) || has(ImageOperands::Grad),
                               "needs an implicit level of detail, or Grad") &&
                       check_level(Number::Float);
            case ImageOperands::MakeTexelAvailable:
                return require(access_.is(Write), "is only for writes") && check_scope(take());
            case ImageOperands::MakeTexelVisible:
                return require(access_.is(Read), "is only for reads of storage images") && check_scope(take());
            case ImageOperands::ZeroExtend:
                return require(!validator_.type(instruction_.type).is_signed, "cannot give a signed result");
            default:
                return true;
        }
    }

    /// SPV_AMD_texture_gather_bias_lod.
    bool gathers_from_level() const {
        return access_.is(Gather) && !access_.is(Dref) && validator_.has(Capability::ImageGatherBiasLodAMD);
    }

    bool check_lod() {
        const bool stores_at_level =
            access_.traits.has_any({Read, Write}) && validator_.has(Capability::ImageReadWriteLodAMD);
        return require(access_.is(ExplicitLod) || access_.is(Fetch) || gathers_from_level() || stores_at_level,
                       "needs a fetch, or an instruction with an explicit level of detail") &&
               check_level(access_.has_sampler() ? Number::Float : Number::Integer);
    }

    bool check_level(Number number) {
        return check_scalar(take(), number) && require(image_.can_have_levels(), "needs a 1D, 2D, 3D or Cube image") &&
               require(!image_.is_multisampled, "cannot be used with a multisampled image");
    }

    bool check_scalar(ResultId id, Number number) {
        const TypeFacts& type = validator_.type_of(id);
        return (type.is_scalar(number) && type.width == 32) ||
               validator_.fail(instruction_, "the image operand {} must be a 32-bit {}, not {}", name(),
                               number == Number::Float ? "float" : "integer", validator_.describe(type.id));
    }

    bool check_along_axes(ResultId id, Number number) {
        const TypeFacts& type = validator_.type_of(id);
        return (type.is_scalar_or_vector(number) && type.width == 32 && type.count == image_.axes()) ||
               validator_.fail(instruction_,
                               "the image operand {} needs one 32-bit {} for each axis, {} in a {} image, but is {}",
                               name(), number == Number::Float ? "float" : "integer", image_.axes(), spell(image_.dim),
                               validator_.describe(type.id));
    }

    bool check_constant(ResultId id) {
        return require(is_constant_declaration(validator_.definition(id).op), "must be a constant");
    }

    bool check_not_cube() {
        return require(image_.dim != Dim::Cube, "cannot be used with a Cube image");
    }

    bool check_offset(ResultId id) {
        if (!check_not_cube() || !check_along_axes(id, Number::Integer)) {
            return false;
        }
        if (operand_ == ImageOperands::ConstOffset) {
            return check_constant(id);
        }
        const ValidationRules& rules = validator_.rules;
        return !validator_.is_vulkan() || access_.is(Gather) || rules.allow_offset_texture_operand ||
               rules.before_hlsl_legalization ||
               validator_.fail(instruction_, Vuid{"RuntimeSpirv-Offset-10213"},
                               "in Vulkan only a gather takes the image operand Offset; use ConstOffset, or pass "
                               "--allow-offset-texture-operand if the device has maintenance8");
    }

    bool check_four_offsets(ResultId id) {
        const TypeFacts& array = validator_.type_of(id);
        const TypeFacts& element = validator_.type(array.element);
        const bool has_four = array.op == Op::TypeArray && validator_.constant_value(array.declaration->word(3)) == 4U;
        const bool holds_pairs = element.is_vector(Number::Integer) && element.count == 2 && element.width == 32;
        return require(access_.is(Gather), "is only for gathers") && check_not_cube() &&
               require(has_four && holds_pairs, "must be an array of 4 vectors of 2 32-bit integers") &&
               check_constant(id);
    }

    bool check_scope(ResultId scope) {
        return require(has(ImageOperands::NonPrivateTexel), "needs NonPrivateTexel as well") &&
               check_memory_scope(validator_, instruction_, scope);
    }

    /// Vulkan's "Signedness of SPIR-V Image Accesses".
    bool check_signedness() {
        const TexelKind format = texel_kind(image_.format);
        bool is_signed = validator_.type(image_.sampled_type).is_signed;
        if (has(ImageOperands::SignExtend | ImageOperands::ZeroExtend)) {
            is_signed = has(ImageOperands::SignExtend);
        }
        return format.number != Number::Integer || format.is_signed == is_signed ||
               validator_.fail(instruction_, Vuid{"StandaloneSpirv-Image-04965"},
                               "the format {} does not allow this {} access", spell(image_.format),
                               is_signed ? "signed" : "unsigned");
    }

    Validator& validator_;
    const ImageAccess& access_;
    const Instruction& instruction_;
    const ImageType& image_;
    ImageOperands mask_;
    ImageOperands operand_ = {};
    size_t next_word_;
};

}  // namespace

bool check_image_operands(Validator& validator, const ImageAccess& access, size_t mask_word) {
    return OperandChecker(validator, access, mask_word).check();
}

}  // namespace sheen::spirv::validate
