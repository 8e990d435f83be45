#include "lower/inline_spirv.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "lower/expressions.h"
#include "lower/functions.h"
#include "lower/operand_stack.h"
#include "lower/variables.h"

namespace sheen::lower {
namespace {

using front::SpirvClause;
using front::SpirvOperandKind;
using front::SpirvQualifiers;

constexpr diag::Error too_many_requirements{"too-many-requirements",
                                            "a shader can ask for at most {} capabilities and extensions"};

constexpr diag::Error copy_between_layouts{
    "copy-between-layouts", "'{}' cannot copy between memories that lay this type out differently; assign it instead"};

constexpr size_t most_requirements = 1024;

bool has_room(Context& context, const SpirvClause& clause) {
    if (context.module.capabilities.size() + context.module.extensions.size() < most_requirements) {
        return true;
    }
    context.diagnostics.report(too_many_requirements, clause.span, most_requirements);
    context.diagnostics.stop();
    return false;
}

void add_requirements(Context& context, const SpirvClause& clause) {
    for (size_t index = 0; index < clause.capabilities.size() && has_room(context, clause); ++index) {
        context.module.require(static_cast<spirv::Capability>(clause.capabilities[index]));
    }
    for (size_t index = 0; index < clause.extensions.size() && has_room(context, clause); ++index) {
        context.module.require_extension(clause.extensions[index]);
    }
}

ir::Operand type_operand(ir::TypeId type) {
    ir::Operand operand = ir::literal(type.index());
    operand.kind = ir::OperandKind::Type;
    return operand;
}

ir::Operand lower_operand(Context& context, const front::SpirvOperand& operand) {
    switch (operand.kind) {
        case SpirvOperandKind::Text:
            return context.module.add_text(operand.text);
        case SpirvOperandKind::Type:
            return type_operand(lower_type(context, operand.type));
        case SpirvOperandKind::Id:
            if (const auto* name = operand.id->get_if<front::VariableExpression>()) {
                return binding_of(context, *name->variable);
            }
            return lower_value(context, *operand.id);
        case SpirvOperandKind::Word:
            break;
    }
    return ir::literal(operand.word);
}

void add_operands(Context& context, const SpirvClause& clause, StackedOperands& operands) {
    add_requirements(context, clause);
    for (const front::SpirvOperand& operand : clause.operands) {
        operands.add(lower_operand(context, operand));
    }
}

/// They live in the module's arena.
ir::Operands lower_operands(Context& context, const SpirvClause& clause) {
    StackedOperands operands(context);
    add_operands(context, clause, operands);
    return context.module.arena.copy(operands.view());
}

void add_instruction(Context& context, const SpirvClause& clause, StackedOperands& operands) {
    if (!clause.set.empty()) {
        operands.add(context.module.add_text(clause.set));
    }
    operands.add(ir::literal(clause.number));
    add_operands(context, clause, operands);
}

void add_decorations(Context& context, ir::Operand target, OptionalNumber member, const SpirvQualifiers& written) {
    for (const SpirvClause* clause : written.decorations) {
        const ir::Operands operands = lower_operands(context, *clause);
        context.module.inline_decorations.push_back({target, member, clause->number, operands, clause->span});
    }
}

bool spells_out(const SpirvQualifiers& written, spirv::Decoration kind) {
    return std::any_of(written.decorations.begin(), written.decorations.end(),
                       [kind](const SpirvClause* clause) { return clause->number == static_cast<uint32_t>(kind); });
}

std::span<const ir::Decoration> without_replaced(Context& context, std::span<const ir::Decoration> decorations,
                                                 const SpirvQualifiers& written) {
    ArenaVector<ir::Decoration> kept;
    for (const ir::Decoration& decoration : decorations) {
        if (!spells_out(written, decoration.kind)) {
            kept.push_back(context.module.arena, decoration);
        }
    }
    return kept.span();
}

ir::Operand pass(Context& context, const front::Expression& argument, const front::Variable& parameter,
                 ArenaVector<CopyOut>& copies) {
    if (front::spirv_qualifiers(parameter.qualifiers.spirv).is_literal) {
        return ir::literal(argument.as<front::ConstantExpression>().value.components[0].bits);
    }
    if (front::is_by_reference(parameter.qualifiers)) {
        return lower_pointer(context, argument);
    }
    if (parameter.qualifiers.storage == front::Storage::InParameter) {
        return lower_value(context, argument);
    }
    copies.push_back(context.arena, pass_through_temporary(context, argument, parameter));
    return copies.back().temporary;
}

/// A buffer has types of its own for bools, arrays and structs, and SPIR-V loads, stores and copies exactly the type
/// that is pointed to. Converts what `instruction` stores, and returns its result in the declared type.
ir::ValueId fit_to_memory(Context& context, const front::CallExpression& call, ir::ValueId instruction) {
    ir::Module& module = context.module;
    const std::span<ir::Operand> operands = module[instruction].operands;
    const auto& parameters = call.function->parameters;
    if (parameters.empty() || !front::is_by_reference(parameters[0]->qualifiers) ||
        operands.size() != call.arguments.size() + 1) {
        return instruction;
    }
    const front::Type* declared = parameters[0]->type;
    const ir::TypeId stored = module.type_of(operands[1].value()).element;
    if (operands[0] == ir::literal(spirv::Op::Load) && front::same_type(call.type, declared) &&
        !front::innermost_element(declared)->is_opaque()) {
        const ir::TypeId result = module[instruction].type;
        module[instruction].type = stored;
        return relayout(context, instruction, result);
    }
    if (parameters.size() < 2 || !front::same_type(parameters[1]->type, declared) || !operands[2].is_value()) {
        return instruction;
    }
    const bool is_pointer = front::is_by_reference(parameters[1]->qualifiers);
    if (operands[0] == ir::literal(spirv::Op::CopyMemory) && is_pointer &&
        module.type_of(operands[2].value()).element != stored) {
        context.diagnostics.report(copy_between_layouts, call.span, call.function->name.text);
    } else if (operands[0] == ir::literal(spirv::Op::Store) &&
               module[operands[2].value()].type == lower_type(context, declared)) {
        const ir::Position position = context.builder.position;
        context.builder.position.before = instruction;
        operands[2] = relayout(context, operands[2].value(), stored);
        context.builder.position = position;
    }
    return instruction;
}

bool replaces(const SpirvClause& clause, spirv::ExecutionMode mode) {
    const auto family = [](spirv::ExecutionMode member) {
        return member == spirv::ExecutionMode::LocalSizeId ? spirv::ExecutionMode::LocalSize : member;
    };
    return family(static_cast<spirv::ExecutionMode>(clause.number)) == family(mode);
}

}  // namespace

ir::TypeId lower_inline_type(Context& context, const front::SpirvType& type) {
    while (context.inline_types.size() <= type.index) {
        context.inline_types.push_back(context.arena, {});
    }
    if (!context.inline_types[type.index]) {
        for (const SpirvClause* clause : type.clauses) {
            add_requirements(context, *clause);
        }
        StackedOperands operands(context);
        add_instruction(context, *type.clauses[0], operands);
        Arena& arena = context.module.arena;
        context.inline_types[type.index] =
            context.types.inline_type(arena.make(ir::InlineType{arena.copy(operands.view())}));
        context.module.has_inline_types = true;
    }
    return context.inline_types[type.index];
}

ir::ValueId lower_inline_call(Context& context, const front::CallExpression& call) {
    const front::Function& function = *call.function;
    const SpirvQualifiers& written = *function.return_qualifiers.spirv;
    StackedOperands operands(context);
    add_instruction(context, *written.instruction, operands);
    ArenaVector<CopyOut> copies;
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        const front::Expression& argument = *call.arguments[index];
        const bool has_parameter = index < function.parameters.size();
        operands.add(has_parameter ? pass(context, argument, *function.parameters[index], copies)
                                   : ir::Operand(lower_value(context, argument)));
    }
    const bool is_extended = !written.instruction->set.empty();
    const ir::TypeId type = is_extended || !call.type->is_void() ? lower_type(context, call.type) : ir::TypeId();
    const ir::ValueId result =
        context.builder.emit(is_extended ? ir::Native::InlineExtended : ir::Native::Inline, type, operands.view());
    add_decorations(context, result, {}, written);
    const ir::ValueId value = is_extended ? result : fit_to_memory(context, call, result);
    copy_out(context, copies.span());
    return finish_call(context, call, value);
}

spirv::StorageClass lower_inline_storage_class(Context& context, const SpirvClause& clause) {
    add_requirements(context, clause);
    return static_cast<spirv::StorageClass>(clause.number);
}

void prepare_inline_decorations(Context& context, const SpirvQualifiers& written) {
    for (const SpirvClause* clause : written.decorations) {
        lower_operands(context, *clause);
    }
}

void decorate_inline(Context& context, ir::ValueId value, const SpirvQualifiers& written) {
    if (const ir::Declaration* declaration = context.module.declaration(value)) {
        context.module.declare(value, declaration->name, without_replaced(context, declaration->decorations, written));
    }
    if (spells_out(written, spirv::Decoration::RelaxedPrecision)) {
        context.module[value].flags.remove(ir::Flag::Relaxed);
    }
    add_decorations(context, value, {}, written);
}

void decorate_inline(Context& context, ir::FunctionId function, const SpirvQualifiers& written) {
    if (spells_out(written, spirv::Decoration::RelaxedPrecision)) {
        context.module[function].flags.remove(ir::Flag::Relaxed);
    }
    add_decorations(context, function, {}, written);
}

void decorate_inline(Context& context, ir::TypeId structure, uint32_t index, ir::Member& member,
                     const SpirvQualifiers& written) {
    member.declaration.decorations = without_replaced(context, member.declaration.decorations, written);
    if (spells_out(written, spirv::Decoration::Offset)) {
        member.offset = {};
    }
    add_decorations(context, type_operand(structure), index, written);
}

std::span<const ir::ExecutionMode> add_inline_modes(Context& context, std::span<const ir::ExecutionMode> modes) {
    const std::span<const SpirvClause* const> clauses = context.unit.spirv_execution_modes.span();
    if (clauses.empty()) {
        return modes;
    }
    ArenaVector<ir::ExecutionMode> all;
    for (const ir::ExecutionMode& mode : modes) {
        if (std::none_of(clauses.begin(), clauses.end(),
                         [&mode](const SpirvClause* clause) { return replaces(*clause, mode.mode); })) {
            all.push_back(context.module.arena, mode);
        }
    }
    for (const SpirvClause* clause : clauses) {
        const auto mode = static_cast<spirv::ExecutionMode>(clause->number);
        all.push_back(context.module.arena, {mode, lower_operands(context, *clause), true});
    }
    return all.span();
}

}  // namespace sheen::lower
