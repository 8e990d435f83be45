// Names, lines and non-semantic sets: SPIR-V 1.6, sections 2.10 and 3.3.2.

#include "spirv/validate/validator.h"

namespace sheen::spirv::validate {
namespace {

bool check_member_name(Validator& validator, const Instruction& instruction) {
    const TypeFacts& type = validator.type(instruction.word(1));
    if (type.op != Op::TypeStruct) {
        return validator.fail(instruction, "OpMemberName needs a struct type, and {} is an {}",
                              validator.name(instruction.word(1)), spell(validator.definition(instruction.word(1)).op));
    }
    // SPV_INTEL_long_composites lists more members in the instructions that follow.
    return instruction.word(2) < type.count || validator.has(Capability::LongCompositesINTEL) ||
           validator.fail(instruction, "{} has no member {}: members are counted from 0, and it has {}",
                          validator.name(type.id), instruction.word(2), type.count);
}

bool check_line(Validator& validator, const Instruction& line) {
    const Instruction& file = validator.definition(line.word(1));
    return file.op == Op::String || validator.fail(line, "a line's file must be an OpString, and {} is an {}",
                                                   validator.name(file.result), spell(file.op));
}

bool check_import(Validator& validator, const Instruction& import) {
    return !validator.module.is_non_semantic(import.result) || validator.version() >= 0x10600 ||
           validator.has(SpirvExtension::KHR_non_semantic_info) ||
           validator.fail(import, "a non-semantic set needs SPIR-V 1.6 or the extension SPV_KHR_non_semantic_info");
}

}  // namespace

bool concerns_debug_instructions(Op op) {
    return op == Op::MemberName || op == Op::Line || op == Op::ExtInstImport;
}

bool check_debug_instructions(Validator& validator, const Instruction& instruction) {
    switch (instruction.op) {
        case Op::Line:
            return check_line(validator, instruction);
        case Op::MemberName:
            return check_member_name(validator, instruction);
        default:
            return check_import(validator, instruction);
    }
}

}  // namespace sheen::spirv::validate
