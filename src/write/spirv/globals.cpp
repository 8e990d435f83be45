#include "write/spirv/output.h"

// Constants, specialization constants and global variables.

namespace sheen::write {
namespace {

using ir::Native;
using spirv::Op;

constexpr Limit global_variables = {65'535, "global variables"};

/// `value` is a constant or a specialization constant, and `literal` the constant that gives its words.
uint32_t write_scalar(Output& output, ir::ValueId value, ir::ValueId literal) {
    const bool is_specializable = value != literal;
    const ScalarKind kind = output.module.type_of(value).scalar;
    const Scalar scalar = output.module.scalar(literal);
    const uint32_t type = id_of(output, output.module[value].type);
    const uint32_t id = define(output, value);
    const Op number = is_specializable ? Op::SpecConstant : Op::Constant;
    Section& globals = output.memory.globals;
    if (kind == ScalarKind::Bool && scalar.as_bool()) {
        globals.emit(is_specializable ? Op::SpecConstantTrue : Op::ConstantTrue, type, id);
    } else if (kind == ScalarKind::Bool) {
        globals.emit(is_specializable ? Op::SpecConstantFalse : Op::ConstantFalse, type, id);
    } else if (bit_width(kind) == 64) {
        globals.emit(number, type, id, scalar.bits, scalar.bits >> 32U);
    } else {
        globals.emit(number, type, id, scalar.bits);
    }
    return id;
}

/// An instruction with a result, then `selector` if there is one, then the value's operands.
uint32_t write_operation(Output& output, ir::ValueId value, Op op, OptionalNumber selector = {}) {
    const ir::Instruction& instruction = output.module[value];
    const uint32_t type = id_of(output, instruction.type);
    // The constants among the operands go into the same section, and must be there first.
    for (const ir::Operand& operand : instruction.operands) {
        word_of(output, operand);
    }
    const uint32_t id = define(output, value);
    Section& globals = output.memory.globals;
    globals.begin(op);
    globals.add(type);
    globals.add(id);
    if (selector) {
        globals.add(*selector);
    }
    for (const ir::Operand& operand : instruction.operands) {
        globals.add(word_of(output, operand));
    }
    output.check(instruction_words, globals.end());
    return id;
}

}  // namespace

uint32_t write_constant(Output& output, ir::ValueId constant) {
    assert(output.module.is_constant(constant));
    return output.module[constant].opcode == Native::Constant
               ? write_scalar(output, constant, constant)
               : write_operation(output, constant, Op::ConstantComposite);
}

void write_globals(Output& output) {
    size_t variable_count = 0;
    for (const ir::ValueId id : ir::InstructionsOf(output.module, output.module.globals)) {
        const ir::Instruction& instruction = output.module[id];
        output.span = output.module.span(id);
        if (instruction.opcode == Native::Variable) {
            write_operation(output, id, Op::Variable,
                            static_cast<uint32_t>(storage_class_of(output, instruction.type)));
            write_aliasing(output, id);
            ++variable_count;
        } else if (instruction.opcode == Native::SpecializationConstant) {
            write_scalar(output, id, instruction.operands[0].value());
        } else if (instruction.opcode == Native::Alias) {
            output.memory.value_ids[id.index()] = word_of(output, instruction.operands[0]);
        } else if (instruction.opcode == Op::ConstantNull || instruction.opcode == Op::Undef) {
            write_operation(output, id, instruction.opcode.as_spirv());
        } else if (instruction.opcode == Op::CompositeConstruct) {
            write_operation(output, id, Op::SpecConstantComposite);
        } else {
            assert(instruction.opcode.is_spirv());
            write_operation(output, id, Op::SpecConstantOp, instruction.opcode.code());
        }
    }
    output.check(global_variables, variable_count);
}

}  // namespace sheen::write
