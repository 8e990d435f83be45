#include "spirv/validate/extended.h"

#include <algorithm>
#include <charconv>

// Imports of extended instruction sets, and the way from an OpExtInst to the rules of its set.

namespace sheen::spirv::validate {
namespace {

constexpr size_t import_name_word = 2;

bool check_version(Validator& validator, const Instruction& import, uint32_t oldest, uint32_t newest) {
    const std::optional<uint32_t> version = imported_version(import);
    if (!version) {
        return validator.fail(import, "the name of this instruction set must end in its version, such as '.{}'",
                              oldest);
    }
    if (*version < oldest) {
        return validator.fail(import, "the versions of this instruction set start at {}, so there is no version {}",
                              oldest, *version);
    }
    return *version <= newest ||
           validator.fail(import, "version {} of this instruction set is not known; the newest is {}", *version,
                          newest);
}

bool check_import(Validator& validator, const Instruction& import) {
    const std::optional<ExtendedSet> set = validator.module.extended_set(import.result);
    if (set == ExtendedSet::ClspvReflection) {
        constexpr uint32_t newest_reflection = 7;
        return check_version(validator, import, 1, newest_reflection);
    }
    // Later versions of the debug information only add to earlier ones.
    return set != ExtendedSet::ShaderDebugInfo || check_version(validator, import, 100, UINT32_MAX);
}

}  // namespace

bool imports(const ModuleView& module, ExtendedSet set) {
    for (const Instruction& instruction : module.all(Op::ExtInstImport)) {
        if (module.extended_set(instruction.result) == set) {
            return true;
        }
    }
    return false;
}

std::optional<uint32_t> imported_version(const Instruction& import) {
    const std::string_view name = import.text(import_name_word);
    const std::string_view digits = name.substr(name.rfind('.') + 1);
    uint32_t version = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), version);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(version) : std::nullopt;
}

bool is_uint32_constant(const Validator& validator, const Instruction& value) {
    const TypeFacts& type = validator.type(value.type);
    return value.op == Op::Constant && type.is_int32() && !type.is_signed;
}

std::string_view extended_operand_name(const InstructionInfo& info, size_t word) {
    if (info.operands.empty()) {
        return {};
    }
    return info.operands[std::min(word - extended_operands_word, info.operands.size() - 1)].name.view();
}

bool concerns_extended_instructions(Op op) {
    return op == Op::ExtInstImport || is_extended_instruction(op);
}

bool check_extended_instructions(Validator& validator, const Instruction& instruction) {
    if (instruction.op == Op::ExtInstImport) {
        return check_import(validator, instruction);
    }
    const std::optional<ExtendedSet> set = validator.module.extended_set(instruction.word(extended_set_word));
    if (set == ExtendedSet::GlslStd450) {
        return check_glsl_instruction(validator, instruction);
    }
    return set != ExtendedSet::OpenClStd || check_opencl_instruction(validator, instruction);
}

}  // namespace sheen::spirv::validate
