// The rules of `OpExecutionMode` and `OpExecutionModeId` that hold whatever the entry point's model is.

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/sort.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/execution_modes.h"

namespace sheen::spirv::validate {
namespace {

std::string_view spell_mode(const Instruction& instruction) {
    return spell(OperandKind::ExecutionMode, instruction.word(2));
}

bool check_fast_math_default(Validator& validator, const Instruction& instruction) {
    if (!validator.type(instruction.word(3)).is_scalar(Number::Float)) {
        return validator.fail(instruction, "FPFastMathDefault must be given a float type, not {}",
                              validator.describe(instruction.word(3)));
    }
    const std::optional<uint64_t> value = validator.constant_value(instruction.word(4));
    if (!value || !validator.type_of(instruction.word(4)).is_int32()) {
        return validator.fail(instruction,
                              "the flags of FPFastMathDefault must be a 32-bit integer constant that "
                              "cannot be specialized");
    }
    constexpr FPFastMathMode regrouping = FPFastMathMode::AllowContract | FPFastMathMode::AllowReassoc;
    constexpr FPFastMathMode allowed = FPFastMathMode::NotNaN | FPFastMathMode::NotInf | FPFastMathMode::NSZ |
                                       FPFastMathMode::AllowRecip | FPFastMathMode::AllowTransform | regrouping;
    const auto flags = static_cast<FPFastMathMode>(*value);
    if ((flags & allowed) != flags) {
        return validator.fail(instruction, "the flags of FPFastMathDefault cannot have Fast or an unknown bit");
    }
    return !has_any(flags, FPFastMathMode::AllowTransform) || (flags & regrouping) == regrouping ||
           validator.fail(instruction, "AllowTransform needs AllowContract and AllowReassoc");
}

bool check_id_operands(Validator& validator, const Instruction& instruction) {
    const std::span<const OperandPlace> operands = instruction.operands();
    const bool takes_ids = operands.size() > 2 && operands[2].uses_id();
    if (takes_ids != (instruction.op == Op::ExecutionModeId)) {
        return validator.fail(instruction, "{} takes {}, so it must be set with {}", spell_mode(instruction),
                              takes_ids ? "ids" : "no ids", spell(takes_ids ? Op::ExecutionModeId : Op::ExecutionMode));
    }
    if (!takes_ids) {
        return true;
    }
    if (instruction.word_as<ExecutionMode>(2) == ExecutionMode::FPFastMathDefault) {
        return check_fast_math_default(validator, instruction);
    }
    for (const ResultId id : instruction.words_from(3)) {
        if (!is_constant_declaration(validator.definition(id).op)) {
            return validator.fail(instruction, "the operands of {} must be constants, and {} is not",
                                  spell_mode(instruction), validator.name(id));
        }
    }
    return true;
}

bool check_vulkan_mode(Validator& validator, const Instruction& instruction) {
    switch (instruction.word_as<ExecutionMode>(2)) {
        case ExecutionMode::OriginLowerLeft:
            return validator.fail(instruction, Vuid{"StandaloneSpirv-OriginLowerLeft-04653"},
                                  "in Vulkan the origin must be OriginUpperLeft");
        case ExecutionMode::PixelCenterInteger:
            return validator.fail(instruction, Vuid{"StandaloneSpirv-PixelCenterInteger-04654"},
                                  "Vulkan does not have PixelCenterInteger");
        case ExecutionMode::LocalSizeId:
            return validator.rules.environment.client_version >= 13 || validator.rules.allow_local_size_id ||
                   validator.fail(instruction, "LocalSizeId needs Vulkan 1.3, or --allow-localsizeid");
        case ExecutionMode::TileShadingRateQCOM:
            return (std::has_single_bit(instruction.word(3)) && std::has_single_bit(instruction.word(4))) ||
                   validator.fail(instruction, "the x and y of TileShadingRateQCOM must be powers of 2");
        default:
            return true;
    }
}

/// Whether an entry point may have the mode once for each width or type of float.
bool is_for_one_float_type(ExecutionMode mode) {
    return (mode >= ExecutionMode::DenormPreserve && mode <= ExecutionMode::RoundingModeRTZ) ||
           (mode >= ExecutionMode::RoundingModeRTPINTEL && mode <= ExecutionMode::FloatingPointModeIEEEINTEL) ||
           mode == ExecutionMode::FPFastMathDefault;
}

void check_repeats(Validator& validator, std::span<const Instruction*> modes) {
    const auto key = [](const Instruction* mode) {
        const uint32_t target = is_for_one_float_type(mode->word_as<ExecutionMode>(2)) ? mode->word(3) : 0;
        return std::tuple(mode->word(1), mode->word(2), target);
    };
    sort(modes, [&](const Instruction* left, const Instruction* right) { return key(left) < key(right); });
    for (size_t index = 1; index < modes.size(); ++index) {
        if (key(modes[index - 1]) == key(modes[index])) {
            validator.fail(*modes[index], "this entry point already has {}", spell_mode(*modes[index]));
        }
    }
}

}  // namespace

void check_mode_instructions(Validator& validator) {
    ArenaVector<const Instruction*> modes;
    for (const Op op : {Op::ExecutionMode, Op::ExecutionModeId}) {
        for (const Instruction& instruction : validator.module.all(op)) {
            modes.push_back(validator.arena, &instruction);
        }
    }
    sort(modes);
    for (const Instruction* mode : modes) {
        const FunctionView* function = validator.outline.find_function(mode->word(1));
        if (function == nullptr || !function->is_entry_point) {
            validator.fail(*mode, "only an entry point can have an execution mode, and {} is not one",
                           validator.name(mode->word(1)));
        } else if (check_id_operands(validator, *mode) && validator.is_vulkan()) {
            check_vulkan_mode(validator, *mode);
        }
    }
    check_repeats(validator, modes.span());
}

}  // namespace sheen::spirv::validate
