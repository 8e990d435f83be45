#include "lift/declarations.h"
#include "lift/decorations.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/grammar/grammar.h"

// Leaf instructions. The grammar says which of their words are ids.

namespace sheen::lift {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Instruction;
using spirv::Op;

constexpr size_t first_extended_operand = 5;

/// Emits `Context::operands`, which the caller has begun, and the instruction's own from `first_word` on.
ValueId emit(Context& context, const Instruction& instruction, ir::Opcode opcode, size_t first_word) {
    const ir::TypeId type = context.type(instruction.type);
    if (!append_operands(context, instruction, first_word, context.operands) || (instruction.type != 0 && !type) ||
        (instruction.type == 0) != (instruction.result == 0)) {
        context.refuse("the operands of this {}", opcode_name(instruction));
        return {};
    }
    const ValueId value = context.builder.emit(opcode, type, context.operands);
    if (instruction.result != 0) {
        context.bind(instruction.result, value);
        annotate(context, instruction.result, value);
    }
    return value;
}

/// An instruction that passes must leave as it is becomes inline SPIR-V.
bool is_opaque(const Context& context, const Instruction& instruction) {
    return instruction.result != 0 && !context.options.is_for_text &&
           has_arithmetic_decoration(context, instruction.result);
}

/// Arrays that the module declares twice are one type in the IR.
bool keeps_type(const Context& context, const Instruction& copy) {
    const ValueId source = context.value(copy.word(3));
    return source && context.module[source].type == context.type(copy.type);
}

void lift_core(Context& context, const Instruction& instruction) {
    const size_t first_word = instruction.result != 0 ? 3 : 1;
    if (spirv::is_terminator(instruction.op) && !ir::effects_of(instruction.op).has(ir::Effect::Terminates)) {
        context.refuse("the instruction {}", opcode_name(instruction));
    } else if (instruction.op == Op::CopyLogical && keeps_type(context, instruction)) {
        emit(context, instruction, Op::CopyObject, first_word);
    } else if (instruction.op == Op::CompositeConstruct && instruction.word_count == 3 && context.options.is_for_text) {
        // For text, an empty struct has one `int`.
        context.operands.emplace_back(context.builder.int_constant(0));
        emit(context, instruction, instruction.op, first_word);
    } else if (is_opaque(context, instruction)) {
        context.operands.push_back(ir::literal(instruction.op));
        emit(context, instruction, Native::Inline, first_word);
    } else {
        emit(context, instruction, instruction.op, first_word);
    }
}

void lift_call(Context& context, const Instruction& instruction) {
    const ir::Module& module = context.module;
    const ValueId call = emit(context, instruction, Native::Call, 3);
    if (!call) {
        return;
    }
    ValueId parameter = module[module[module[call].operands[0].function()].body].first;
    for (const ir::Operand& argument : module[call].operands.subspan(1)) {
        if (!argument.is_value() || module[argument.value()].type != module[parameter].type) {
            context.refuse("a call that passes a block, or a pointer of another type than its parameter's");
            return;
        }
        parameter = module[parameter].next;
    }
}

/// Text can do without a non-semantic instruction, unless it prints. So can SPIR-V, if what it names is gone.
bool is_dropped(Context& context, const Instruction& instruction) {
    const ResultId import = instruction.word(3);
    if (!context.view.is_non_semantic(import) || context.view.extended_set(import) == spirv::ExtendedSet::DebugPrintf) {
        return false;
    }
    std::vector<ir::Operand> operands;
    return context.options.is_for_text || instruction.op != Op::ExtInst ||
           !append_operands(context, instruction, first_extended_operand, operands);
}

void lift_extended(Context& context, const Instruction& instruction) {
    const ResultId import = instruction.word(3);
    const std::string_view set = context.view.definition(import).text(2);
    if (set == "GLSL.std.450" && !is_opaque(context, instruction)) {
        emit(context, instruction, instruction.word_as<spirv::GlslStd450>(4), first_extended_operand);
        return;
    }
    if (is_debug_set(context, import)) {
        return;
    }
    if (is_dropped(context, instruction)) {
        context.result.dropped = diag::format_text(context.arena, "instructions of '{}'", set);
    } else if (context.options.is_for_text) {
        context.refuse("the instructions of '{}'", set);
    } else {
        context.operands = {context.module.add_text(set), ir::literal(instruction.word(4))};
        emit(context, instruction, Native::InlineExtended, first_extended_operand);
    }
}

void lift_replication(Context& context, const Instruction& instruction) {
    const ValueId value = replicate(context, context.type(instruction.type), context.value(instruction.word(3)));
    context.bind(instruction.result, value);
    if (value && !context.module.is_constant(value)) {
        annotate(context, instruction.result, value);
    }
}

}  // namespace

ir::Operand operand_of(Context& context, ResultId id) {
    const Instruction& definition = context.view.definition(id);
    // A value always has a type, and of the rest only a function does.
    if (definition.op == Op::Function) {
        return context.function(id) ? ir::Operand(context.function(id)) : ir::Operand();
    }
    if (definition.type != 0) {
        return context.value(id) ? ir::Operand(context.value(id)) : ir::Operand();
    }
    if (definition.op == Op::String) {
        return context.module.add_text(definition.text(2));
    }
    return spirv::is_type_declaration(definition.op) && context.type(id) ? ir::Operand(context.type(id))
                                                                         : ir::Operand();
}

bool append_operands(Context& context, const Instruction& instruction, size_t first_word,
                     std::vector<ir::Operand>& operands) {
    for (const spirv::OperandPlace& place : instruction.operands()) {
        if (place.offset < first_word) {
            continue;
        }
        if (place.uses_id()) {
            operands.push_back(operand_of(context, instruction.word(place.offset)));
            if (operands.back().kind == ir::OperandKind::Literal) {
                return false;
            }
            continue;
        }
        for (size_t index = 0; index < place.word_count; ++index) {
            operands.push_back(ir::literal(instruction.word(place.offset + index)));
        }
    }
    return true;
}

std::string_view opcode_name(const Instruction& instruction) {
    return spirv::instruction_info(instruction.op).name.view();
}

std::string_view enumerant_name(spirv::OperandKind kind, uint32_t value) {
    const spirv::EnumerantInfo* info = spirv::find_enumerant(kind, value);
    return info != nullptr ? info->name.view() : "?";
}

void lift_leaf(Context& context, const Instruction& instruction) {
    if (context.has_failed()) {
        return;
    }
    context.builder.span = context.span_of(instruction);
    context.operands.clear();
    switch (instruction.op) {
        case Op::Nop:
        case Op::Line:
        case Op::NoLine:
            return;
        case Op::Variable:
            return lift_variable(context, instruction);
        case Op::FunctionCall:
            return lift_call(context, instruction);
        case Op::ExtInst:
        case Op::ExtInstWithForwardRefsKHR:
            return lift_extended(context, instruction);
        case Op::CompositeConstructReplicateEXT:
            return lift_replication(context, instruction);
        default:
            if (!lift_access(context, instruction)) {
                lift_core(context, instruction);
            }
    }
}

}  // namespace sheen::lift
