// Which operations on constants are folded.

#include "passes/optimize/simplify/numbers.h"
#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::ValueId;
using spirv::Op;

constexpr size_t most_operands = 4;

bool is_known(const ir::Module& module, ir::Operand operand) {
    if (!operand.is_value()) {
        return false;
    }
    const ValueId value = operand.value();
    return (module.is_constant(value) || module[value].opcode == Op::ConstantNull) && is_numeric(module.type_of(value));
}

bool is_predictable(const Simplifier& simplifier, const Numbers& numbers) {
    return numbers.kind != ScalarKind::BFloat16 && simplifier.has_default_arithmetic(numbers.kind) &&
           numbers.is_ordinary();
}

bool changes_width(ir::Opcode opcode) {
    return opcode == Op::FConvert || opcode == Op::SConvert || opcode == Op::UConvert;
}

bool evaluate(ir::Opcode opcode, std::span<const Numbers> operands, Numbers& result) {
    return opcode.is_glsl() ? evaluate_function(opcode.as_glsl(), operands, result)
                            : evaluate_operation(opcode.as_spirv(), operands, result);
}

ValueId fold_known(Simplifier& simplifier, const ir::Instruction& instruction) {
    const size_t count = instruction.operands.size();
    Numbers operands[most_operands];
    for (size_t index = 0; index < count; ++index) {
        operands[index] = read_numbers(simplifier.module, instruction.operands[index].value());
        if (!is_predictable(simplifier, operands[index])) {
            return {};
        }
    }
    Numbers result(simplifier.types, instruction.type);
    if (changes_width(instruction.opcode) && !simplifier.may_have_constants(result.kind)) {
        return {};
    }
    if (!evaluate(instruction.opcode, std::span(operands, count), result) || !is_predictable(simplifier, result)) {
        return {};
    }
    return make_constant(simplifier, result);
}

}  // namespace

ValueId fold(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    for (const ir::Operand& operand : module[id].operands) {
        if (!is_known(module, operand)) {
            return {};
        }
    }
    const ir::Instruction instruction = module[id];
    const size_t count = instruction.operands.size();
    if (count == 0 || count > most_operands || !is_numeric(module.type_of(id))) {
        return {};
    }
    return fold_known(simplifier, instruction);
}

}  // namespace sheen::passes::simplification
