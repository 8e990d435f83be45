#include "front/check/calls.h"

#include "front/builtins/function_table.h"
#include "front/check/builtin_calls.h"
#include "front/check/call_arguments.h"
#include "front/check/call_errors.h"
#include "front/check/cooperative_calls.h"
#include "front/check/nodes.h"
#include "front/check/overloads.h"
#include "front/check/spirv_calls.h"
#include "front/check/version_rules.h"
#include "front/sksl/calls.h"

namespace sheen::front {
namespace {

constexpr diag::Error dropped_memory_qualifier{"dropped-memory-qualifier",
                                               "a '{}' image cannot be passed to a parameter that is not '{}'"};
constexpr diag::Error passed_sampler_constructor{
    "passed-sampler-constructor",
    "a constructed '{}' can only be passed to a built-in function; pass the texture and the sampler separately"};

std::span<const Signature> signatures_named(const Context& context, Name name) {
    return find_signatures(context.language, context.names.text(name), context.names.hash(name));
}

bool has_poison(Expressions arguments) {
    for (const Expression* argument : arguments) {
        if (argument->is_error()) {
            return true;
        }
    }
    return false;
}

/// Adds the memory qualifiers that mean the same as these, or that they imply.
Modifiers with_synonyms(Modifiers modifiers) {
    constexpr Modifiers synonyms = {Modifier::Coherent, Modifier::QueueFamilyCoherent};
    if (modifiers.has_any(coherence_modifiers)) {
        modifiers.add(Modifier::NonPrivate);
    }
    return modifiers.has_any(synonyms) ? modifiers | synonyms : modifiers;
}

/// Only `restrict` may be taken away from an image (GLSL 4.60, section 4.10).
void check_opaque_argument(Context& context, const Expression& argument, const Variable& parameter) {
    if (root_variable(&argument) == nullptr && argument.type->kind == TypeKind::CombinedSampler) {
        context.report(passed_sampler_constructor, argument.span, context.spell(argument.type));
        return;
    }
    const Modifiers kept =
        restrict_can_be_dropped(context.language) ? memory_modifiers - Modifiers{Modifier::Restrict} : memory_modifiers;
    const Modifiers dropped = (access_modifiers(&argument) & kept) - with_synonyms(parameter.qualifiers.modifiers);
    if (!dropped.empty()) {
        const std::string_view word = spell(dropped.first());
        context.report(dropped_memory_qualifier, argument.span, word, word)
            .note(parameter.name.span, "the parameter is declared here");
    }
}

/// Reports why, if there is none.
Overload choose_overload(Context& context, const Identifier& name, const OverloadSet& overloads,
                         Expressions arguments) {
    const bool is_poisoned = has_poison(arguments);
    if (!is_poisoned && context.language.is_sksl()) {
        if (const Overload cheapest = sksl::find_cheapest_overload(context, overloads, arguments)) {
            return sksl::check_chosen_overload(context, name, cheapest, arguments) ? cheapest : Overload();
        }
    } else if (!is_poisoned) {
        if (const Overload exact = find_exact_overload(context, overloads, arguments)) {
            return exact;
        }
    }
    if (overloads.first_function == nullptr && !has_open_signature(overloads.signatures, context.language)) {
        report_missing_function(context, name, overloads, arguments);
        return {};
    }
    if (is_poisoned) {
        return {};
    }
    const Resolution resolution =
        context.language.is_sksl() ? Resolution() : rank_overloads(context, overloads, arguments);
    if (resolution.rival) {
        report_ambiguity(context, name, resolution, arguments);
        return {};
    }
    if (!resolution.best) {
        report_no_overload(context, name, overloads, arguments);
    }
    return resolution.best;
}

/// Adds the user's functions that a declared name stands for. False if it hides all functions.
bool find_functions(const Context& context, const Symbol& symbol, OverloadSet& overloads) {
    if (symbol.kind == SymbolKind::Function || symbol.kind == SymbolKind::BlockName) {
        overloads.first_function = symbol.function;
    } else if (symbol.kind == SymbolKind::Variable && functions_have_own_names(context.language)) {
        overloads.first_function = context.overloads.get(symbol.name.id);
        if (overloads.first_function == nullptr && overloads.signatures.empty()) {
            return false;
        }
    } else {
        return false;
    }
    if (overloads.first_function != nullptr && functions_hide_builtins(context.language)) {
        overloads.signatures = {};
    }
    return true;
}

}  // namespace

const Expression* make_user_call(Context& context, Function& function, Expressions arguments, Span span) {
    ArenaVector<CallSite>& calls = context.function != nullptr ? context.function->calls : context.initializer_calls;
    if (spirv_instruction(function.return_qualifiers) == nullptr) {
        calls.push_back(context.arena, {.callee = &function, .span = span});
    }

    auto* call = make_node<CallExpression>(context, function.return_type, span);
    const std::span<const Expression*> passed = context.arena.copy(arguments);
    const Overload overload = {.function = &function};
    for (size_t index = 0; index < passed.size(); ++index) {
        const Variable& parameter = *function.parameters[index];
        if (innermost_element(parameter.type)->is_opaque() &&
            spirv_instruction(function.return_qualifiers) == nullptr) {
            check_opaque_argument(context, *passed[index], parameter);
        }
        passed[index] = has_spirv_passing(parameter.qualifiers)
                            ? pass_spirv_argument(context, passed[index], parameter)
                            : pass_argument(context, passed[index], parameter.type, overload.direction(index));
        add_operand(*call, *passed[index]);
    }
    if (has_poison(passed)) {
        return make_error(context, span);
    }
    call->function = &function;
    call->arguments = passed;
    call->constness = Constness::Runtime;
    call->has_side_effects = true;
    call->precision = function.return_qualifiers.precision;
    return finish_node(context, call);
}

const Expression* check_call(Context& context, const Identifier& name, Expressions arguments, Span span) {
    OverloadSet overloads = {.signatures = signatures_named(context, name.id)};
    Overload overload;
    const Symbol* symbol = context.scopes.find(name.id);
    if (overloads.signatures.empty() && !context.language.is_sksl() && is_cooperative_call(context, name, arguments)) {
        return check_cooperative_call(context, name, arguments, span);
    }
    if (symbol == nullptr || find_functions(context, *symbol, overloads)) {
        overload = choose_overload(context, name, overloads, arguments);
    } else {
        report_not_a_function(context, name, *symbol);
    }
    if (overload.function != nullptr) {
        return make_user_call(context, *overload.function, arguments, span);
    }
    if (overload.signature != nullptr) {
        return make_builtin_call(context, name, overload, arguments, span);
    }
    abandon_arguments(arguments);
    return make_error(context, span);
}

bool check_arguments_fit(Context& context, const Identifier& name, Function& function, Expressions arguments) {
    return choose_overload(context, name, {.first_function = &function}, arguments).function != nullptr;
}

bool is_builtin_overload(Context& context, const Function& function) {
    const OverloadSet builtins = {.signatures = signatures_named(context, function.name.id)};
    if (builtins.signatures.empty()) {
        return false;
    }
    const std::span<const Expression*> arguments =
        context.arena.make_array<const Expression*>(function.parameters.size());
    for (size_t index = 0; index < arguments.size(); ++index) {
        arguments[index] = context.arena.make(Expression{.type = function.parameters[index]->type});
    }
    return static_cast<bool>(find_exact_overload(context, builtins, arguments));
}

bool is_builtin_function(const Context& context, Name name) {
    return has_open_signature(signatures_named(context, name), context.language);
}

}  // namespace sheen::front
