// The capability, extension or version that each opcode and each enumerant needs, as the grammar gives them.

#include <algorithm>

#include "spirv/grammar/grammar.h"
#include "spirv/validate/declarations.h"

namespace sheen::spirv::validate {
namespace {

constexpr Capability storage_16_bit[] = {
    Capability::StorageBuffer16BitAccess,
    Capability::UniformAndStorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
};

std::string_view spell_version(Arena& arena, uint32_t version) {
    return diag::format_text(arena, "SPIR-V {}.{}", version >> 16U, (version >> 8U) & 0xFFU);
}

std::string_view spell_choice(Capability capability) {
    return spell(capability);
}

std::string_view spell_choice(SpirvExtension extension) {
    return extension_name(extension);
}

template <typename List>
std::string_view spell_choices(Arena& arena, const List& choices) {
    std::string_view text;
    for (const auto choice : choices) {
        text = diag::format_text(arena, "{}{}'{}'", text, text.empty() ? "" : " or ", spell_choice(choice));
    }
    return text;
}

/// An opcode, or one value of an operand.
struct Token {
    std::string_view kind;
    std::string_view name;
};

class RequirementChecker {
public:
    explicit RequirementChecker(Validator& validator) : validator_(validator) {}

    void check(const Instruction& instruction) {
        check_once(opcode_kind, static_cast<uint32_t>(instruction.op), instruction);
        for (const OperandPlace& operand : instruction.operands()) {
            if (!operand.uses_id() && operand.kind != OperandKind::IdResult) {
                check_operand(instruction, operand.kind, instruction.word(operand.offset));
            }
        }
    }

private:
    /// Stands for opcodes among the reported: no operand of this kind is ever looked up.
    static constexpr OperandKind opcode_kind = OperandKind::IdResult;

    void check_operand(const Instruction& instruction, OperandKind kind, uint32_t word) {
        const OperandCategory category = operand_kind_info(kind).category;
        if (category == OperandCategory::Value) {
            check_once(kind, word, instruction);
        } else if (category == OperandCategory::Mask) {
            for (uint32_t bits = word; bits != 0; bits &= bits - 1) {
                check_once(kind, bits & (0 - bits), instruction);
            }
        }
    }

    /// A verdict depends only on the token and the module's preamble, so a token is reported only where it is first
    /// used.
    [[gnu::noinline]] void check_once(OperandKind kind, uint32_t value, const Instruction& instruction) {
        const uint64_t key = (static_cast<uint64_t>(kind) << 32U) | value;
        if (!reported_.empty() && std::find(reported_.begin(), reported_.end(), key) != reported_.end()) {
            return;
        }
        if (!(kind == opcode_kind ? check_opcode(instruction) : check_enumerant(instruction, kind, value))) {
            reported_.push_back(validator_.arena, key);
        }
    }

    bool check_opcode(const Instruction& instruction) {
        const Op op = instruction.op;
        const InstructionInfo& info = instruction_info(op);
        const Availability& needs = info.availability();
        const Token token = {"instruction", info.name.view()};
        if (op >= Op::ImageSparseSampleProjImplicitLod && op <= Op::ImageSparseSampleProjDrefExplicitLod) {
            return validator_.fail(instruction, "{} is reserved, and no module may use it", token.name);
        }
        if (op >= Op::GroupIAddNonUniformAMD && op <= Op::GroupSMaxNonUniformAMD &&
            validator_.has(SpirvExtension::AMD_shader_ballot)) {
            return true;
        }
        // An instruction's capability brings its own version or extension, unless it is as old as Shader.
        const bool capability_decides = !needs.capabilities.empty() && op != Op::TerminateInvocation;
        return check_capabilities(instruction, token, needs.capabilities) &&
               check_not_removed(instruction, token, needs) &&
               (capability_decides || check_introduced(instruction, token, needs));
    }

    bool check_enumerant(const Instruction& instruction, OperandKind kind, uint32_t value) {
        const EnumerantInfo* info = find_enumerant(kind, value);
        if (info == nullptr || is_exempt(kind, value)) {
            return true;
        }
        const Availability& needs = info->availability();
        const Token token = {operand_kind_info(kind).name.view(), info->name.view()};
        if (kind == OperandKind::Decoration && static_cast<Decoration>(value) == Decoration::FPRoundingMode &&
            validator_.is_vulkan()) {
            return check_capabilities(instruction, token, storage_16_bit);
        }
        return (kind == OperandKind::Capability || check_capabilities(instruction, token, needs.capabilities)) &&
               check_not_removed(instruction, token, needs) && check_introduced(instruction, token, needs);
    }

    bool is_exempt(OperandKind kind, uint32_t value) const {
        if (kind == OperandKind::BuiltIn) {
            // Every gl_PerVertex block declares these; only using them takes their capability.
            const auto built_in = static_cast<BuiltIn>(value);
            return built_in == BuiltIn::PointSize || built_in == BuiltIn::ClipDistance ||
                   built_in == BuiltIn::CullDistance;
        }
        return kind == OperandKind::GroupOperation &&
               static_cast<GroupOperation>(value) <= GroupOperation::ExclusiveScan &&
               validator_.has(SpirvExtension::AMD_shader_ballot);
    }

    template <typename List>
    bool has_any_of(const List& choices) const {
        return std::any_of(std::begin(choices), std::end(choices),
                           [this](auto choice) { return validator_.has(choice); });
    }

    template <typename List>
    bool check_capabilities(const Instruction& instruction, Token token, const List& choices) {
        return std::empty(choices) || has_any_of(choices) ||
               validator_.fail(instruction, "the {} '{}' needs the capability {}", token.kind, token.name,
                               spell_choices(validator_.arena, choices));
    }

    bool check_not_removed(const Instruction& instruction, Token token, const Availability& needs) {
        return validator_.version() <= needs.last_version ||
               validator_.fail(instruction, "the {} '{}' was removed after {}", token.kind, token.name,
                               spell_version(validator_.arena, needs.last_version));
    }

    bool check_introduced(const Instruction& instruction, Token token, const Availability& needs) {
        const bool is_ever_core = needs.first_version != no_version;
        if (validator_.version() >= needs.first_version || has_any_of(needs.extensions) ||
            (!is_ever_core && needs.extensions.empty())) {
            return true;
        }
        Arena& arena = validator_.arena;
        if (needs.extensions.empty()) {
            return validator_.fail(instruction, "the {} '{}' needs {}, but the module is {}", token.kind, token.name,
                                   spell_version(arena, needs.first_version),
                                   spell_version(arena, validator_.version()));
        }
        const std::string_view extensions = spell_choices(arena, needs.extensions);
        if (is_ever_core) {
            return validator_.fail(instruction, "the {} '{}' needs {} or the extension {}", token.kind, token.name,
                                   spell_version(arena, needs.first_version), extensions);
        }
        return validator_.fail(instruction, "the {} '{}' needs the extension {}", token.kind, token.name, extensions);
    }

    Validator& validator_;
    ArenaVector<uint64_t> reported_;
};

/// The oldest SPIR-V that an extension is written against.
uint32_t first_version_of(SpirvExtension extension) {
    switch (extension) {
        case SpirvExtension::KHR_vulkan_memory_model:
        case SpirvExtension::QCOM_cooperative_matrix_conversion:
            return 0x10300;
        case SpirvExtension::EXT_mesh_shader:
        case SpirvExtension::EXT_shader_invocation_reorder:
        case SpirvExtension::KHR_workgroup_memory_explicit_layout:
        case SpirvExtension::NV_cluster_acceleration_structure:
        case SpirvExtension::NV_linear_swept_spheres:
        case SpirvExtension::NV_shader_invocation_reorder:
        case SpirvExtension::QCOM_image_processing:
        case SpirvExtension::QCOM_image_processing2:
            return 0x10400;
        default:
            return 0;
    }
}

void check_extension_version(Validator& validator, const Instruction& instruction) {
    const std::optional<SpirvExtension> extension = find_extension(instruction.text(1));
    if (extension && validator.version() < first_version_of(*extension)) {
        validator.fail(instruction, "the extension '{}' needs {}, but the module is {}", instruction.text(1),
                       spell_version(validator.arena, first_version_of(*extension)),
                       spell_version(validator.arena, validator.version()));
    }
}

inline void check_instruction(Validator& validator, RequirementChecker& checker, const Instruction& instruction,
                              bool is_available) {
    const bool may_be_preamble = is_within(instruction.op, Op::Extension, Op::Capability);
    if ((is_available && !may_be_preamble) || validator.is_stopped()) {
        return;
    }
    if (!is_available) {
        checker.check(instruction);
    }
    if (instruction.op == Op::Extension) {
        check_extension_version(validator, instruction);
    } else if (instruction.op == Op::Capability || instruction.op == Op::MemoryModel) {
        check_environment(validator, instruction);
    }
}

}  // namespace

void check_requirements(Validator& validator) {
    RequirementChecker checker(validator);
    // Vulkan asks more for `FPRoundingMode` than the grammar does.
    const bool has_baseline =
        validator.has(Capability::Shader) && !validator.annotations.may_be_used(Decoration::FPRoundingMode);
    if (has_baseline) {
        for (const Instruction* instruction : validator.module.unsettled()) {
            check_instruction(validator, checker, *instruction, instruction->is_in_every_shader);
        }
    } else {
        for (const Instruction& instruction : validator.module.instructions()) {
            check_instruction(validator, checker, instruction, false);
        }
    }
}

}  // namespace sheen::spirv::validate
