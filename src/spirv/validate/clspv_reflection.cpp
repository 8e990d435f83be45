#include <algorithm>

#include "base/arena_vector.h"
#include "base/sort.h"
#include "spirv/grammar/generated/extended_enums.h"
#include "spirv/validate/extended.h"

// NonSemantic.ClspvReflection. An operand's name says what it must be, in whichever instruction it stands.

namespace sheen::spirv::validate {
namespace {

uint32_t first_version(ClspvReflection opcode) {
    // Each version added a run of instructions. These start the runs of version 2 and later.
    constexpr ClspvReflection first_additions[] = {
        ClspvReflection::SpecConstantSubgroupMaxSize,       ClspvReflection::ArgumentPointerPushConstant,
        ClspvReflection::ArgumentStorageTexelBuffer,        ClspvReflection::ConstantDataPointerPushConstant,
        ClspvReflection::NormalizedSamplerMaskPushConstant, ClspvReflection::WorkgroupVariableSize,
    };
    uint32_t version = 1;
    for (const ClspvReflection addition : first_additions) {
        version += opcode >= addition ? 1 : 0;
    }
    return version;
}

/// Sorted, the entry points of a function stand together, and those that are not GLCompute come first.
struct EntryKey {
    ResultId function = 0;
    bool is_compute = false;
    std::string_view name;
};

bool comes_before(const EntryKey& left, const EntryKey& right) {
    if (left.function != right.function) {
        return left.function < right.function;
    }
    return left.is_compute != right.is_compute ? right.is_compute : left.name < right.name;
}

std::span<const EntryKey> sort_entry_points(Validator& validator) {
    ArenaVector<EntryKey> keys;
    for (const EntryPointView& entry : validator.outline.entry_points()) {
        keys.push_back(validator.arena,
                       {entry.declaration->word(2), entry.model == ExecutionModel::GLCompute, entry.name});
    }
    sort(keys.span(), comes_before);
    return keys.span();
}

bool check_kernel(Validator& validator, const Instruction& instruction, uint32_t version,
                  std::span<const EntryKey> entries) {
    constexpr uint32_t version_with_properties = 5;
    const ResultId function = instruction.word(extended_operands_word);
    const auto first = std::ranges::lower_bound(entries, function, {}, &EntryKey::function);
    if (first == entries.end() || first->function != function || !first->is_compute) {
        return validator.fail(instruction, "the kernel {} must be an entry point, and only of the GLCompute model",
                              validator.name(function));
    }
    const Instruction& name = validator.definition(instruction.word(extended_operands_word + 1));
    if (name.op != Op::String ||
        !std::ranges::binary_search(entries, EntryKey{function, true, name.text(2)}, comes_before)) {
        return validator.fail(instruction, "the kernel's name must be an OpString that names an entry point of {}",
                              validator.name(function));
    }
    return version >= version_with_properties || instruction.word_count <= extended_operands_word + 2 ||
           validator.fail(instruction, "before version 5 of the set, Kernel takes only a function and a name");
}

bool check_operand(Validator& validator, const Instruction& instruction, const InstructionInfo& info, size_t word) {
    const std::string_view name = extended_operand_name(info, word);
    const Instruction& operand = validator.definition(instruction.word(word));
    const auto require = [&](bool holds, std::string_view wanted) {
        return holds ||
               validator.fail(instruction, "the operand '{}' of {} must be {}", name, info.name.view(), wanted);
    };
    const auto is_from_same_import = [&](ClspvReflection opcode) {
        return operand.op == Op::ExtInst && operand.word(extended_set_word) == instruction.word(extended_set_word) &&
               operand.word_as<ClspvReflection>(extended_opcode_word) == opcode;
    };
    if (name == "Kernel" || name == "Decl") {
        return require(is_from_same_import(ClspvReflection::Kernel), "a Kernel instruction of the same import");
    }
    if (name == "ArgInfo") {
        return require(is_from_same_import(ClspvReflection::ArgumentInfo),
                       "an ArgumentInfo instruction of the same import");
    }
    if (name == "Name" || name == "Type Name" || name == "Attributes" || name == "Data" || name == "FormatString") {
        return require(operand.op == Op::String, "an OpString");
    }
    return name == "Variable" || require(is_uint32_constant(validator, operand), "a 32-bit unsigned OpConstant");
}

bool check_instruction(Validator& validator, const Instruction& instruction, std::span<const EntryKey> entries) {
    const auto opcode = instruction.word_as<ClspvReflection>(extended_opcode_word);
    const InstructionInfo* info =
        find_extended_instruction(ExtendedSet::ClspvReflection, static_cast<uint32_t>(opcode));
    const uint32_t version = imported_version(validator.definition(instruction.word(extended_set_word))).value_or(0);
    // An import without a sound version has been reported.
    if (info == nullptr || version == 0) {
        return true;
    }
    if (validator.type(instruction.type).op != Op::TypeVoid) {
        return validator.fail(instruction, "the result type of {} must be void", info->name.view());
    }
    if (version < first_version(opcode)) {
        return validator.fail(instruction, "{} needs version {} of its set, but version {} is imported",
                              info->name.view(), first_version(opcode), version);
    }
    size_t word = extended_operands_word;
    if (opcode == ClspvReflection::Kernel) {
        if (!check_kernel(validator, instruction, version, entries)) {
            return false;
        }
        word += 2;
    }
    // A later version may add operands.
    const bool is_open = info->operands[info->operands.size() - 1].quantifier == Quantifier::Any;
    const size_t known_end = is_open ? instruction.word_count : extended_operands_word + info->operands.size();
    for (; word < instruction.word_count && word < known_end; ++word) {
        if (!check_operand(validator, instruction, *info, word)) {
            return false;
        }
    }
    return true;
}

}  // namespace

void check_clspv_reflection(Validator& validator) {
    if (!imports(validator.module, ExtendedSet::ClspvReflection)) {
        return;
    }
    const std::span<const EntryKey> entries = sort_entry_points(validator);
    for (const Instruction& instruction : validator.module.instructions()) {
        if (is_extended_instruction(instruction.op) &&
            validator.module.extended_set(instruction.word(extended_set_word)) == ExtendedSet::ClspvReflection) {
            check_instruction(validator, instruction, entries);
        }
    }
}

}  // namespace sheen::spirv::validate
