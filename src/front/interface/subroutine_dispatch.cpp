// The function that stands for a subroutine type.

#include <algorithm>

#include "front/check/calls.h"
#include "front/check/names.h"
#include "front/check/nodes.h"
#include "front/check/statements.h"
#include "front/interface/subroutine_state.h"

namespace sheen::front {
namespace {

/// Hands the dispatcher's parameters on to `callee`, and returns what that gives.
Statements forward_to(Context& context, const SubroutineType& type, Function& callee) {
    const Span span = type.first_call;
    ArenaVector<const Expression*> arguments;
    for (Variable* parameter : type.signature->parameters) {
        arguments.push_back(context.arena, make_variable_use(context, *parameter, span));
    }
    const Expression* call = make_user_call(context, callee, arguments.span(), span);
    ArenaVector<const Statement*> statements;
    auto* exit = make_statement<ReturnStatement>(context, span);
    if (call->type->is_void()) {
        auto* statement = make_statement<ExpressionStatement>(context, span);
        statement->expression = call;
        statements.push_back(context.arena, statement);
    } else {
        exit->value = call;
    }
    statements.push_back(context.arena, exit);
    return statements.span();
}

/// Has a case for every member but the last.
const Statement* make_switch(Context& context, const SubroutineType& type) {
    const std::span<SwitchClause> clauses = context.arena.make_array<SwitchClause>(type.members.size() - 1);
    for (size_t position = 0; position < clauses.size(); ++position) {
        const Subroutine& member = *type.members[position];
        clauses[position].labels = {context.arena.make(Scalar::from_signed(*member.index)), 1};
        clauses[position].body = forward_to(context, type, *member.function);
    }
    Variable& index = *type.dispatcher->parameters[0];
    index.is_read = true;
    auto* selection = make_statement<SwitchStatement>(context, type.first_call);
    selection->selector = make_variable_use(context, index, type.first_call);
    selection->clauses = clauses;
    return selection;
}

}  // namespace

Function& dispatcher_of(Context& context, SubroutineType& type) {
    if (type.dispatcher != nullptr) {
        return *type.dispatcher;
    }
    const Function& signature = *type.signature;
    Function& dispatcher = *context.arena.make(signature);
    constexpr std::string_view word = "subroutine_index";
    const Identifier name = {.id = context.names.intern(word), .span = signature.name.span, .text = word};
    const Qualifiers qualifiers = {.storage = Storage::InParameter};
    dispatcher.parameters = context.arena.make_array<Variable*>(signature.parameters.size() + 1);
    dispatcher.parameters[0] =
        context.unit.make_variable(context.arena, name, numeric_type(ScalarKind::Uint32), qualifiers);
    std::ranges::copy(signature.parameters, dispatcher.parameters.begin() + 1);
    dispatcher.index = context.unit.functions.size();
    context.unit.functions.push_back(context.arena, &dispatcher);
    type.dispatcher = &dispatcher;
    return dispatcher;
}

void define_dispatcher(Context& context, const SubroutineType& type) {
    context.function = type.dispatcher;
    ArenaVector<const Statement*> statements;
    if (type.members.size() > 1) {
        statements.push_back(context.arena, make_switch(context, type));
    }
    // The last also takes every index that is no member's.
    for (const Statement* statement : forward_to(context, type, *type.members.back()->function)) {
        statements.push_back(context.arena, statement);
    }
    auto* body = make_statement<BlockStatement>(context, type.first_call);
    body->statements = statements.span();
    type.dispatcher->body = body;
    context.function = nullptr;
}

}  // namespace sheen::front
