// What single decorations ask of their targets, and which of them exclude each other.

#include <algorithm>
#include <utility>

#include "base/sort.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/decoration_targets.h"
#include "spirv/validate/queries.h"
#include "spirv/validate/scopes.h"

namespace sheen::spirv::validate {
namespace {

bool may_repeat(const AppliedDecoration& applied) {
    const bool is_string = applied.source->op == Op::DecorateString || applied.source->op == Op::MemberDecorateString;
    return is_string || applied.decoration == Decoration::UserSemantic ||
           applied.decoration == Decoration::FuncParamAttr;
}

bool converts_float(Op op) {
    return op == Op::FConvert || op == Op::ConvertFToU || op == Op::ConvertFToS || op == Op::ConvertSToF ||
           op == Op::ConvertUToF;
}

bool may_wrap(Op op) {
    return op == Op::IAdd || op == Op::ISub || op == Op::IMul || op == Op::ShiftLeftLogical || op == Op::SNegate ||
           is_extended_instruction(op);
}

/// Checks one decoration on one id or member.
class DecorationCheck {
public:
    DecorationCheck(Validator& validator, const Instruction& target, const AppliedDecoration& applied)
        : validator_(validator), target_(target), applied_(applied) {}

    bool run(bool may_be_repeat) {
        return (!may_be_repeat || check_is_first()) && check_meaning();
    }

private:
    bool is_member() const {
        return applied_.member != no_member;
    }

    /// The format's first two arguments are the decoration and its target.
    template <typename... Arguments>
    bool fail(Vuid vuid, const char* format, const Arguments&... arguments) {
        std::string_view target = validator_.name(target_.result);
        if (is_member()) {
            target = diag::format_text(validator_.arena, "member {} of {}", applied_.member, target);
        }
        return validator_.fail(*applied_.source, vuid, format, spell(applied_.decoration), target, arguments...);
    }

    const AppliedDecoration* find(Decoration decoration) const {
        return validator_.annotations.find(target_.result, decoration, applied_.member);
    }

    [[gnu::cold]] bool check_is_first() {
        // A group may repeat what its target already has.
        const auto is_direct = [&](const AppliedDecoration& applied) {
            return applied.source->word(1) == target_.result;
        };
        // A target can have any number of these, so a search for each would take quadratic time.
        if (may_repeat(applied_) || !is_direct(applied_)) {
            return true;
        }
        const AppliedDecoration* first = find(applied_.decoration);
        return first == &applied_ || !is_direct(*first) || fail({}, "{} is put on {} more than once");
    }

    bool excludes(Decoration other) {
        return find(other) == nullptr || fail({}, "{} cannot decorate {}, which also has {}", spell(other));
    }

    bool check_meaning() {
        switch (applied_.decoration) {
            case Decoration::Block:
                return excludes(Decoration::BufferBlock);
            case Decoration::RowMajor:
                return excludes(Decoration::ColMajor);
            case Decoration::Restrict:
                return excludes(Decoration::Aliased);
            case Decoration::RestrictPointer:
                return excludes(Decoration::AliasedPointer);
            case Decoration::RelaxedPrecision:
                return is_member() || !is_type_declaration(target_.op) ||
                       fail({}, "{} is for values, but {} is a type");
            case Decoration::Coherent:
            case Decoration::Volatile:
                return validator_.memory_model() != MemoryModel::Vulkan ||
                       fail({}, "{} cannot decorate {} under the Vulkan memory model; use operands on each access");
            case Decoration::NoSignedWrap:
            case Decoration::NoUnsignedWrap:
                return may_wrap(target_.op) ||
                       fail({}, "{} is for integer arithmetic that can wrap, but {} is an {}", spell(target_.op));
            case Decoration::Uniform:
            case Decoration::UniformId:
                return check_uniform();
            case Decoration::NonWritable:
            case Decoration::NonReadable:
                return check_access();
            case Decoration::FPRoundingMode:
                return check_rounding();
            case Decoration::FPFastMathMode:
                return excludes(Decoration::NoContraction) && check_fast_math();
            case Decoration::Component:
                return check_component();
            case Decoration::ArrayStrideIdEXT:
                return excludes(Decoration::ArrayStride) && check_layout_by_id();
            case Decoration::OffsetIdEXT:
                return excludes(Decoration::Offset) && check_layout_by_id();
            case Decoration::BuiltIn:
                return check_built_in();
            default:
                return true;
        }
    }

    [[gnu::cold]] bool check_uniform() {
        if (target_.type == 0 || validator_.type(target_.type).op == Op::TypeVoid) {
            return fail({}, "{} is for values, but {} has none");
        }
        return applied_.decoration == Decoration::Uniform ||
               check_execution_scope(validator_, *applied_.source, applied_.parameter());
    }

    bool is_resource(StorageClass storage) const {
        const TypeFacts& type = without_outer_array(validator_, stored_type(validator_, target_));
        switch (storage) {
            case StorageClass::StorageBuffer:
            case StorageClass::Uniform:
                return type.id == 0 || is_block_type(validator_, type.id);
            case StorageClass::UniformConstant: {
                constexpr uint32_t read_and_written = 2;
                const bool is_image = type.op == Op::TypeImage && type.declaration->word(7) == read_and_written;
                return is_image || type.op == Op::TypeTensorARM;
            }
            default:
                return false;
        }
    }

    bool check_access() {
        if (is_member() || target_.op == Op::RawAccessChainNV) {
            return true;
        }
        const StorageClass storage = validator_.type(target_.type).storage;
        if (target_.op == Op::BufferPointerEXT) {
            return applied_.decoration == Decoration::NonReadable || storage != StorageClass::Uniform ||
                   fail({}, "{} cannot decorate {}, a buffer pointer into Uniform storage");
        }
        const bool allows_own = applied_.decoration == Decoration::NonWritable && validator_.version() >= 0x10400;
        const bool is_own =
            is_variable(target_.op) && (storage == StorageClass::Private || storage == StorageClass::Function);
        return (allows_own && is_own) || is_resource(storage) ||
               fail({},
                    "{} cannot decorate {}: it is for storage images, tensors, uniform blocks and storage buffers{}",
                    allows_own ? ", and for Private and Function variables" : "");
    }

    [[gnu::cold]] bool check_rounding() {
        if (validator_.has(Capability::Shader)) {
            return check_shader_rounding();
        }
        return !validator_.has(Capability::Kernel) || converts_float(target_.op) ||
               fail({}, "{} is for conversions to or from floats, but {} is an {}", spell(target_.op));
    }

    // SPIR-V, section 2.16.2.
    bool check_shader_rounding() {
        if (target_.op != Op::FConvert) {
            return fail({}, "in a shader, {} is for OpFConvert, but {} is an {}", spell(target_.op));
        }
        const auto mode = static_cast<FPRoundingMode>(applied_.parameter());
        if (validator_.is_vulkan() && mode != FPRoundingMode::RTE && mode != FPRoundingMode::RTZ) {
            return fail({"StandaloneSpirv-FPRoundingMode-04675"}, "the {} of {} must be RTE or RTZ");
        }
        for (const Use& use : validator_.uses(target_.result)) {
            if (!may_use_rounded_value(*use.user)) {
                return fail({}, "{} requires that {} is only stored, as 16-bit floats, in a buffer or an output");
            }
        }
        return true;
    }

    bool may_use_rounded_value(const Instruction& user) const {
        if (user.op != Op::Store) {
            const bool is_remark = user.op == Op::ExtInst && validator_.module.is_non_semantic(user.word(3));
            return is_remark || user.op == Op::FConvert || validator_.outline.function_around(user) == nullptr;
        }
        const StorageClass storage = validator_.type_of(user.word(1)).storage;
        const bool is_shared = is_input_or_output(storage) || storage == StorageClass::StorageBuffer ||
                               storage == StorageClass::PhysicalStorageBuffer || storage == StorageClass::Uniform ||
                               storage == StorageClass::PushConstant;
        return is_shared && validator_.type(target_.type).width == 16;
    }

    [[gnu::cold]] bool check_fast_math() {
        constexpr auto transform = static_cast<uint32_t>(FPFastMathMode::AllowTransform);
        constexpr uint32_t implied =
            static_cast<uint32_t>(FPFastMathMode::AllowContract) | static_cast<uint32_t>(FPFastMathMode::AllowReassoc);
        const uint32_t mask = applied_.parameter();
        return (mask & transform) == 0 || (mask & implied) == implied ||
               fail({}, "the {} of {} has AllowTransform, so it also needs AllowContract and AllowReassoc");
    }

    [[gnu::cold]] bool check_component() {
        ResultId type = target_.word(size_t{2} + applied_.member);
        if (!is_member()) {
            const StorageClass storage = validator_.type(target_.type).storage;
            const bool is_refused_by_vulkan = validator_.is_vulkan() && !may_have_location(storage);
            if (is_variable(target_.op) && !is_input_or_output(storage) && !is_refused_by_vulkan) {
                return fail({}, "{} is for inputs and outputs, but {} is in {} storage", spell(storage));
            }
            type = stored_type(validator_, target_).id;
        }
        return !validator_.is_vulkan() || check_component_fits(validator_.without_arrays(type));
    }

    bool check_component_fits(const TypeFacts& type) {
        if (!type.is_scalar_or_vector(Number::Integer) && !type.is_scalar_or_vector(Number::Float)) {
            return fail({"StandaloneSpirv-Component-10583"},
                        "{} is for numbers, vectors and arrays of them, but {} holds {}", validator_.describe(type.id));
        }
        const uint32_t first = applied_.parameter();
        if (first > 3) {
            return fail({"StandaloneSpirv-Component-04920"}, "the {} of {} must be at most 3, not {}", first);
        }
        const bool is_wide = type.width == 64;
        if (is_wide && type.count > 2) {
            return fail({"StandaloneSpirv-Component-07703"},
                        "{} cannot decorate {}, which has more than two 64-bit components");
        }
        if (is_wide && first % 2 != 0) {
            return fail({"StandaloneSpirv-Component-04923"},
                        "the {} of {} must be 0 or 2, since it has 64-bit numbers");
        }
        const uint32_t count = is_wide ? 2 * type.count : type.count;
        return first + count <= 4 ||
               fail({is_wide ? "StandaloneSpirv-Component-04922" : "StandaloneSpirv-Component-04921"},
                    "with this {}, {} would take components {} to {} of a location, whose last is 3", first,
                    first + count - 1);
    }

    // SPV_EXT_descriptor_heap.
    [[gnu::cold]] bool check_layout_by_id() {
        const ResultId value = applied_.parameter();
        if (!validator_.type_of(value).is_int32()) {
            return fail({}, "the {} of {} must be a 32-bit integer, not {}",
                        validator_.describe(validator_.definition(value).type));
        }
        if (applied_.decoration == Decoration::OffsetIdEXT) {
            return true;
        }
        const TypeFacts& array = validator_.type(target_.result);
        if (!array.is_array() || !array.holds.has(Holds::Opaque)) {
            return fail({}, "{} is for arrays that hold descriptors, which {} is not");
        }
        return validator_.constant_value(value) != uint64_t{0} || fail({}, "the {} of {} cannot be zero");
    }

    bool check_built_in() {
        if (validator_.is_vulkan() && !is_member() &&
            (find(Decoration::Location) != nullptr || find(Decoration::Component) != nullptr)) {
            return fail({"StandaloneSpirv-Location-04915"},
                        "{} cannot decorate {}, which has a Location or a Component");
        }
        return true;
    }

    Validator& validator_;
    const Instruction& target_;
    const AppliedDecoration& applied_;
};

[[gnu::noinline]] void check_target(Validator& validator, const Instruction& target,
                                    std::span<const AppliedDecoration> decorations) {
    uint32_t member = no_member;
    uint64_t met = 0;  // The decorations of `member` so far, modulo 64.
    for (const AppliedDecoration& applied : decorations) {
        met = applied.member == member ? met : 0;
        member = applied.member;
        const uint64_t bit = uint64_t{1} << (static_cast<uint32_t>(applied.decoration) % 64);
        if (is_well_placed(validator, target, applied) &&
            !DecorationCheck(validator, target, applied).run((met & bit) != 0)) {
            return;
        }
        met |= bit;
    }
}

/// Common decorations that no rule here is about, unless they are repeated.
class PlainDecorations {
public:
    explicit PlainDecorations(const Validator& validator) {
        using enum Decoration;
        plain_ = {SpecId, BufferBlock, ColMajor,      ArrayStride, MatrixStride,  NoPerspective,
                  Flat,   Patch,       Centroid,      Sample,      Invariant,     Location,
                  Index,  Binding,     DescriptorSet, Offset,      NoContraction, InputAttachmentIndex};
        if (!validator.annotations.may_be_used(BufferBlock)) {
            plain_.add(Block);
        }
        if (!validator.is_vulkan()) {
            plain_.add(BuiltIn);
        }
    }

    bool has(Decoration decoration) const {
        return static_cast<uint32_t>(decoration) < 64 && plain_.has(decoration);
    }

private:
    EnumSet<Decoration, uint64_t> plain_;
};

/// Common decorations that the rules here are about only on other targets.
bool is_plain_on(const Instruction& target, const AppliedDecoration& applied) {
    const bool is_member = applied.member != no_member;
    if (applied.decoration == Decoration::RelaxedPrecision) {
        return is_member || !is_type_declaration(target.op);
    }
    return is_member &&
           (applied.decoration == Decoration::NonWritable || applied.decoration == Decoration::NonReadable);
}

/// The targets with a decoration that is not plain, or that may be a repeat. Each once, in the module's order.
std::span<const Instruction* const> find_suspects(const Validator& validator) {
    const PlainDecorations plain(validator);
    ArenaVector<const Instruction*> suspects;
    uint64_t place = 0;
    uint64_t met = 0;  // The decorations of `place` so far, modulo 64.
    for (const AppliedDecoration& applied : validator.annotations.everything()) {
        const uint64_t next_place = (uint64_t{applied.target} << 32U) | applied.member;
        met *= static_cast<uint64_t>(std::exchange(place, next_place) == next_place);
        const uint64_t bit = uint64_t{1} << (static_cast<uint32_t>(applied.decoration) % 64);
        const bool may_be_repeat = (met & bit) != 0;
        if (may_be_repeat || !plain.has(applied.decoration)) {
            const Instruction* target = &validator.definition(applied.target);
            if ((may_be_repeat || !is_plain_on(*target, applied)) && (suspects.empty() || suspects.back() != target)) {
                suspects.push_back(validator.arena, target);
            }
        }
        met |= bit;
    }
    if (!std::is_sorted(suspects.begin(), suspects.end())) {
        sort(suspects);
    }
    return suspects.span();
}

bool is_imported(const Validator& validator, ResultId id) {
    const AppliedDecoration* linkage = validator.annotations.find(id, Decoration::LinkageAttributes);
    return linkage != nullptr &&
           linkage->source->word_as<LinkageType>(linkage->source->word_count - 1U) == LinkageType::Import;
}

void check_function_linkage(Validator& validator, const FunctionView& function) {
    const Instruction& declaration = function.declaration();
    bool has_body = false;
    for (size_t index = 0; index < function.instructions.size() && !has_body; ++index) {
        has_body = function.instructions[index].op == Op::Label;
    }
    if (has_body == is_imported(validator, declaration.result)) {
        validator.fail(declaration,
                       has_body ? "the function {} has a body, so it cannot have Import linkage"
                                : "the function {} has no body, so it needs LinkageAttributes with Import",
                       validator.name(declaration.result));
    }
}

}  // namespace

/// It comes before all that reads decorations, since some are left out past the limit.
void check_decoration_count(Validator& validator) {
    if (!validator.annotations.is_complete()) {
        validator.fail(validator.nowhere(), "the module has {}, which is sheen's limit", Annotations::limits);
    }
}

void check_decorations(Validator& validator) {
    for (const Instruction* decorated : find_suspects(validator)) {
        const Instruction& target = *decorated;
        if (target.op == Op::DecorationGroup) {
            continue;
        }
        check_target(validator, target, validator.annotations.all(target.result));
        if (is_imported(validator, target.result) && target.op == Op::Variable && target.word_count > 4) {
            validator.fail(target, "the imported variable {} cannot have an initializer",
                           validator.name(target.result));
        }
    }
    for (const FunctionView& function : validator.outline.functions()) {
        check_function_linkage(validator, function);
    }
}

}  // namespace sheen::spirv::validate
