#include "lower/statements.h"

#include "lower/control_hints.h"
#include "lower/debug_scope.h"
#include "lower/expressions.h"
#include "lower/operand_stack.h"
#include "lower/types.h"
#include "lower/variables.h"

namespace sheen::lower {
namespace {

using front::StatementKind;
using ir::Native;
using spirv::Op;

void lower_declaration(Context& context, const front::Variable& variable) {
    declare_local(context, variable);
    if (variable.constness != front::Constness::Runtime) {
        return;
    }
    const ir::ValueId pointer = context.variables[variable.index];
    context.builder.emit(Native::Declare, {}, {pointer});
    if (variable.initializer != nullptr) {
        context.builder.store(pointer, lower_value(context, *variable.initializer));
    } else {
        context.module.has_unset_locals = true;
    }
}

/// Fills one block of a region, and ends it in `jump` if control reaches its end. Returns whether it does.
bool lower_part(Context& context, ir::BlockId block, front::Statements statements, Native jump, ir::ValueId region) {
    context.builder.position = {block};
    lower_statements(context, statements);
    if (context.builder.is_terminated()) {
        return false;
    }
    context.builder.emit(jump, {}, {region});
    return true;
}

/// The same for a part that is a scope of its own.
bool lower_branch(Context& context, ir::BlockId block, front::Statements statements, ir::ValueId region) {
    const DebugScope scope(context, statements.empty() ? context.builder.span : statements.front()->span);
    return lower_part(context, block, statements, Native::Exit, region);
}

void lower_block(Context& context, const front::BlockStatement& block) {
    const DebugScope scope(context, block.span);
    lower_statements(context, block.statements);
}

void continue_after(Context& context, ir::ValueId region, bool is_left) {
    context.builder.position = {context.module[region].block};
    if (!is_left) {
        context.builder.emit(Op::Unreachable, {});
    }
}

void lower_if(Context& context, const front::IfStatement& statement) {
    const ir::ValueId condition = lower_value(context, *statement.condition);
    const ir::BlockId if_true = context.module.add_block();
    const ir::BlockId if_false = context.module.add_block();
    const ir::ValueId region = context.builder.emit(Native::If, {}, {condition, if_true, if_false});
    context.module[region].flags = selection_flags(statement.hint);
    const bool leaves_true = lower_branch(context, if_true, statement.if_true, region);
    const bool leaves_false = lower_branch(context, if_false, statement.if_false, region);
    continue_after(context, region, leaves_true || leaves_false);
}

/// Ends the current block of a loop with the loop's test. Returns whether that can leave the loop.
bool lower_test(Context& context, const front::LoopStatement& loop, ir::ValueId region) {
    context.builder.span = loop.condition != nullptr ? loop.condition->span : loop.span;
    if (loop.condition_variable != nullptr) {
        lower_declaration(context, *loop.condition_variable);
    }
    const ir::ValueId condition = loop.condition != nullptr ? lower_value(context, *loop.condition) : ir::ValueId();
    if (!condition || (context.module.is_constant(condition) && context.module.scalar(condition).as_bool())) {
        context.builder.emit(Native::Next, {}, {region});
        return false;
    }
    context.builder.emit(Native::NextIf, {}, {region, condition});
    return true;
}

ir::ValueId begin_loop(Context& context, const front::LoopStatement& loop) {
    StackedOperands operands(context);
    for (unsigned part = ir::LoopInit; part <= ir::LoopStep; ++part) {
        operands.add(context.module.add_block());
    }
    add_loop_control(context, loop, operands);
    return context.builder.emit(Native::Loop, {}, operands.view());
}

void lower_loop(Context& context, const front::LoopStatement& loop) {
    ir::Builder& builder = context.builder;
    ir::Module& module = context.module;
    const DebugScope scope(context, loop.span);
    const ir::ValueId region = begin_loop(context, loop);
    const ir::Operands parts = module[region].operands;
    const bool tests_last = loop.form == front::LoopForm::DoWhile;
    lower_part(context, parts[ir::LoopInit].block(), loop.initializer, Native::Next, region);

    bool is_left = false;
    builder.position = {parts[ir::LoopCondition].block()};
    if (tests_last) {
        builder.emit(Native::Next, {}, {region});
    } else {
        is_left = lower_test(context, loop, region);
    }

    bool is_continued = false;
    const JumpTargets outer = context.targets;
    context.targets = {region, region, &is_left, &is_continued};
    const bool reaches_end = lower_part(context, parts[ir::LoopBody].block(), loop.body, Native::Next, region);
    context.targets = outer;

    builder.position = {parts[ir::LoopStep].block()};
    const bool reaches_step = reaches_end || is_continued;
    if (reaches_step && loop.step != nullptr) {
        builder.span = loop.step->span;
        lower_effects(context, *loop.step);
    }
    if (reaches_step && tests_last) {
        is_left = lower_test(context, loop, region) || is_left;
    } else {
        builder.emit(Native::Next, {}, {region});
    }
    continue_after(context, region, is_left);
}

ir::ValueId begin_switch(Context& context, const front::SwitchStatement& statement) {
    StackedOperands operands(context);
    operands.add(lower_value(context, *statement.selector));
    for (const front::SwitchClause& clause : statement.clauses) {
        for (const Scalar label : clause.labels) {
            operands.add(context.builder.constant(statement.selector->type->scalar, label));
        }
        if (clause.is_default) {
            operands.add(ir::literal(0));
        }
        operands.add(context.module.add_block());
    }
    return context.builder.emit(Native::Switch, {}, operands.view());
}

void lower_switch(Context& context, const front::SwitchStatement& statement) {
    if (statement.clauses.empty()) {
        lower_effects(context, *statement.selector);
        return;
    }
    const ir::ValueId region = begin_switch(context, statement);
    context.module[region].flags = selection_flags(statement.hint);
    const DebugScope scope(context, statement.span);
    bool is_left = false;
    bool has_default = false;
    const JumpTargets outer = context.targets;
    context.targets.breakable = region;
    context.targets.is_broken = &is_left;
    const ir::Operands operands = context.module[region].operands;
    size_t index = 0;
    for (const ir::Operand& operand : operands) {
        if (operand.kind != ir::OperandKind::Block) {
            continue;
        }
        const front::SwitchClause& clause = statement.clauses[index];
        ++index;
        const bool is_last = index == statement.clauses.size();
        const bool reaches_end =
            lower_part(context, operand.block(), clause.body, is_last ? Native::Exit : Native::Next, region);
        is_left = is_left || (is_last && reaches_end);
        has_default = has_default || clause.is_default;
    }
    context.targets = outer;
    continue_after(context, region, is_left || !has_default);
}

void lower_return(Context& context, const front::ReturnStatement& statement) {
    const ir::ValueId value = statement.value != nullptr ? lower_value(context, *statement.value) : ir::ValueId();
    if (!value) {
        context.builder.emit(Op::Return, {});
        return;
    }
    if (context.function->return_qualifiers.has(front::Modifier::Precise) ||
        has_precise_member(context, context.function->return_type)) {
        context.precise_roots.push_back(context.arena, value);
    }
    context.builder.emit(Op::ReturnValue, {}, {value});
}

void lower_statement(Context& context, const front::Statement& statement) {
    context.builder.span = statement.span;
    switch (statement.kind) {
        case StatementKind::Block:
            lower_block(context, statement.as<front::BlockStatement>());
            break;
        case StatementKind::Declaration:
            lower_declaration(context, *statement.as<front::DeclarationStatement>().variable);
            break;
        case StatementKind::Expression:
            lower_effects(context, *statement.as<front::ExpressionStatement>().expression);
            break;
        case StatementKind::If:
            lower_if(context, statement.as<front::IfStatement>());
            break;
        case StatementKind::Loop:
            lower_loop(context, statement.as<front::LoopStatement>());
            break;
        case StatementKind::Switch:
            lower_switch(context, statement.as<front::SwitchStatement>());
            break;
        case StatementKind::Return:
            lower_return(context, statement.as<front::ReturnStatement>());
            break;
        case StatementKind::Break:
            *context.targets.is_broken = true;
            context.builder.emit(Native::Exit, {}, {context.targets.breakable});
            break;
        case StatementKind::Continue:
            *context.targets.is_continued = true;
            context.builder.emit(Native::Next, {}, {context.targets.loop});
            break;
        case StatementKind::Demote:
            context.builder.emit(Op::DemoteToHelperInvocation, {});
            break;
        case StatementKind::TerminateInvocation:
            context.builder.emit(Op::TerminateInvocation, {});
            break;
        case StatementKind::IgnoreIntersection:
            context.builder.emit(Op::IgnoreIntersectionKHR, {});
            break;
        case StatementKind::TerminateRay:
            context.builder.emit(Op::TerminateRayKHR, {});
            break;
        case StatementKind::Discard:
            context.builder.emit(Op::Kill, {});
            break;
    }
}

}  // namespace

void lower_statements(Context& context, front::Statements statements) {
    for (const front::Statement* statement : statements) {
        if (!context.builder.is_terminated()) {
            lower_statement(context, *statement);
        } else if (statement->kind == StatementKind::Declaration) {
            // A later clause of a switch may use what is declared after a `break`.
            declare_local(context, *statement->as<front::DeclarationStatement>().variable);
        }
    }
}

}  // namespace sheen::lower
