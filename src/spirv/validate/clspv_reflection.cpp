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

bool check_kernel(Validator& validator, const Instruction& instruction, uint32_t version) {
    constexpr uint32_t version_with_properties = 5;
    const ResultId function = instruction.word(extended_operands_word);
    const Instruction& name = validator.definition(instruction.word(extended_operands_word + 1));
    bool is_entry_point = false;
    bool has_name = false;
    for (const EntryPointView& entry : validator.outline.entry_points()) {
        if (entry.declaration->word(2) != function) {
            continue;
        }
        if (entry.model != ExecutionModel::GLCompute) {
            return validator.fail(instruction, "the kernel {} must be a GLCompute entry point, not a {} one",
                                  validator.name(function), spell(to_model(entry.model)));
        }
        is_entry_point = true;
        has_name = has_name || (name.op == Op::String && name.text(2) == entry.name);
    }
    if (!is_entry_point) {
        return validator.fail(instruction, "the kernel {} must be an entry point", validator.name(function));
    }
    if (!has_name) {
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
        return holds || validator.fail(instruction, "the operand '{}' of {} must be {}", name, info.name.view(), wanted);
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

}  // namespace

bool check_clspv_reflection(Validator& validator, const Instruction& instruction) {
    const auto opcode = instruction.word_as<ClspvReflection>(extended_opcode_word);
    const InstructionInfo* info = find_extended_instruction(ExtendedSet::ClspvReflection, static_cast<uint32_t>(opcode));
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
        if (!check_kernel(validator, instruction, version)) {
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

}  // namespace sheen::spirv::validate
