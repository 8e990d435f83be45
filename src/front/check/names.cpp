// Names in expressions.

#include "front/check/names.h"

#include "base/spelling.h"
#include "front/check/access.h"
#include "front/check/calls.h"
#include "front/check/declarations.h"
#include "front/check/expressions.h"
#include "front/check/nodes.h"
#include "front/interface/interface.h"
#include "front/parse/keywords.h"
#include "front/sksl/habits.h"

namespace sheen::front {
namespace {

constexpr diag::Error undeclared_name{"undeclared-name", "'{}' is not declared"};
constexpr diag::Error not_a_value{"not-a-value", "'{}' is {}, not a value"};

std::string_view nearest_variable(const Context& context, std::string_view misspelt) {
    SpellingSuggester suggester(misspelt);
    const std::span<Symbol* const> symbols = context.scopes.symbols();
    for (size_t count = symbols.size(); count > 0; --count) {
        const Symbol& symbol = *symbols[count - 1];
        if (symbol.variable != nullptr && !symbol.variable->type->is_error()) {
            suggester.consider(symbol.name.text);
        }
    }
    suggest_builtin_variables(context, suggester);
    return suggester.best();
}

/// Helps with `color` where `material.color` was meant.
void note_block_member(const Context& context, const diag::Report& report, const Identifier& name) {
    for (const Variable* global : context.unit.globals) {
        if (!global->type->is_struct() || !global->type->structure->is_block || global->name.text.empty()) {
            continue;
        }
        for (const Member& member : global->type->structure->members) {
            if (member.name.id == name.id) {
                report.note(member.name.span, "did you mean '{}.{}'?", global->name.text, name.text);
                return;
            }
        }
    }
}

void report_undeclared(Context& context, const Identifier& name) {
    if (is_builtin_function(context, name.id)) {
        context.report(not_a_value, name.span, name.text, "a function");
        return;
    }
    // The word of a statement that an extension brings, such as `terminateRayEXT`, is a name without it.
    const KeywordRow* row = find_keyword(context.language, name.text, context.names.hash(name.id));
    if (row != nullptr && row->keyword >= Keyword::Break &&
        !context.require(row->gate, name.span, diag::format_text(context.arena, "'{}'", name.text))) {
        declare_poison(context, name);
        return;
    }
    if (sksl::report_glsl_habit(context, name, sksl::Use::Value)) {
        declare_poison(context, name);
        return;
    }
    const diag::Report report = context.report(undeclared_name, name.span, name.text);
    report.suggest(nearest_variable(context, name.text));
    note_block_member(context, report, name);
    declare_poison(context, name);
}

const Expression* use_constant(Context& context, Variable& variable, Span span) {
    variable.is_read = true;
    const Constant value = variable.initializer->as<ConstantExpression>().value;
    ConstantExpression* constant = make_constant(context, variable.type, value, span);
    constant->origin = &variable;
    constant->precision = variable.qualifiers.precision;
    return constant;
}

const Expression* use_variable(Context& context, Variable& variable, Span span) {
    if (innermost_element(variable.type)->is_error()) {
        return make_error(context, span);
    }
    const Expression* use = variable.constness == Constness::Constant ? use_constant(context, variable, span)
                                                                      : make_variable_use(context, variable, span);
    if (variable.qualifiers.builtin != BuiltinVariable{}) {
        check_builtin_use(context, *use);
    }
    return use;
}

std::string_view describe(SymbolKind kind) {
    if (kind == SymbolKind::Function) {
        return "a function";
    }
    return kind == SymbolKind::BlockName ? "the name of a block" : "a type";
}

}  // namespace

const Expression* check_name(Context& context, const Identifier& name) {
    const Symbol* symbol = context.scopes.find(name.id);
    if (symbol == nullptr) {
        symbol = find_builtin_variable(context, name);
    }
    if (symbol == nullptr) {
        report_undeclared(context, name);
        return make_error(context, name.span);
    }
    if (symbol->kind == SymbolKind::Variable) {
        return use_variable(context, *symbol->variable, name.span);
    }
    if (symbol->kind == SymbolKind::BlockMember) {
        return make_member(context, use_variable(context, *symbol->variable, name.span), symbol->member, name.span);
    }
    note_declaration(context.report(not_a_value, name.span, name.text, describe(symbol->kind)), symbol->name);
    return make_error(context, name.span);
}

}  // namespace sheen::front
