#include "front/interface/subroutines.h"

#include <bitset>

#include "front/check/access.h"
#include "front/check/call_arguments.h"
#include "front/check/calls.h"
#include "front/check/declarations.h"
#include "front/check/names.h"
#include "front/check/nodes.h"
#include "front/interface/layout_table.h"
#include "front/interface/subroutine_state.h"

namespace sheen::front {
namespace {

constexpr diag::Error not_a_subroutine_type{"not-a-subroutine-type", "'{}' is not a subroutine type"};
constexpr diag::Error subroutine_mismatch{"subroutine-mismatch", "{} of '{}' differs from that of its type, '{}'"};
constexpr diag::Error subroutine_overloaded{"subroutine-overloaded",
                                            "'{}' is a subroutine, so it cannot be overloaded"};
constexpr diag::Error subroutine_uniform_unsized{"subroutine-uniform-unsized",
                                                 "the array of subroutine uniforms '{}' needs a size"};
constexpr diag::Error subroutine_number_reused{"subroutine-number-reused", "'{}' has the {} {}, as '{}' has"};
constexpr diag::Error subroutine_not_called{"subroutine-not-called", "'{}' is {}"};
constexpr diag::Error no_subroutine_of_type{"no-subroutine-of-type",
                                            "this call has nowhere to go: no function is a 'subroutine({})'"};

SubroutineState& state_of(Context& context) {
    if (context.subroutines == nullptr) {
        context.subroutines = context.arena.make(SubroutineState());
    }
    return *context.subroutines;
}

/// `symbol` is that of the type, or of a uniform of it.
SubroutineType& type_of(Context& context, const Symbol& symbol) {
    return *context.subroutines->types_by_name.get(symbol.function->name.id);
}

bool differs(const Type* left, const Type* right) {
    return !left->is_error() && !right->is_error() && !same_type(left, right);
}

/// The part in which a function is not what its type declares, if any.
std::string_view find_mismatch(Context& context, const Function& function, const Function& signature) {
    if (differs(function.return_type, signature.return_type)) {
        return "the return type";
    }
    if (function.parameters.size() != signature.parameters.size()) {
        return "the number of parameters";
    }
    for (size_t index = 0; index < function.parameters.size(); ++index) {
        const Variable& own = *function.parameters[index];
        const Variable& wanted = *signature.parameters[index];
        if (differs(own.type, wanted.type) || own.qualifiers.storage != wanted.qualifiers.storage ||
            (own.qualifiers.modifiers & memory_modifiers) != (wanted.qualifiers.modifiers & memory_modifiers)) {
            return diag::format_text(context.arena, "parameter {}", index + 1);
        }
    }
    return "";
}

void join_type(Context& context, const Subroutine& subroutine, const Symbol& symbol) {
    SubroutineType& type = type_of(context, symbol);
    const Identifier& name = subroutine.function->name;
    const std::string_view part = find_mismatch(context, *subroutine.function, *type.signature);
    if (!part.empty()) {
        note_declaration(context.report(subroutine_mismatch, name.span, part, name.text, symbol.name.text),
                         symbol.name);
    } else if (type.members.empty() || type.members.back() != &subroutine) {
        type.members.push_back(context.arena, &subroutine);
    }
}

void report_reused(Context& context, Ranges& ranges, std::string_view what) {
    for (const Overlap& overlap : ranges.find_overlaps(context.arena)) {
        const Identifier& later = *overlap.later;
        const Identifier& earlier = *overlap.earlier;
        note_declaration(
            context.report(subroutine_number_reused, later.span, later.text, what, overlap.at, earlier.text), earlier);
    }
}

void check_not_overloaded(Context& context, const Function& function) {
    const Function* first = context.overloads.get(function.name.id);
    if (first != nullptr && first->next_overload != nullptr) {
        const Function& other = first == &function ? *first->next_overload : *first;
        context.report(subroutine_overloaded, function.name.span, function.name.text)
            .note(other.name.span, "another function of that name is here");
    }
}

/// A function without an `index` takes the lowest that is free, in order of definition.
void number_subroutines(const SubroutineState& state) {
    std::bitset<last_subroutine_index + 1> is_given;
    for (const Subroutine* subroutine : state.subroutines) {
        if (subroutine->index) {
            is_given[*subroutine->index] = true;
        }
    }
    uint32_t next = 0;
    for (Subroutine* subroutine : state.subroutines) {
        while (next < is_given.size() && is_given[next]) {
            ++next;
        }
        if (!subroutine->index) {
            subroutine->index = next;
            ++next;
        }
    }
}

}  // namespace

void declare_subroutine_type(Context& context, const Prototype& prototype) {
    SubroutineState& state = state_of(context);
    Function* signature = make_function(context, prototype, false);
    const Identifier& name = signature->name;
    if (declare(context, {.kind = SymbolKind::SubroutineType, .name = name, .function = signature}) != nullptr) {
        SubroutineType* type = context.arena.make(SubroutineType{.signature = signature});
        state.types.push_back(context.arena, type);
        state.types_by_name.set(context.arena, name.id, type);
    }
}

const Symbol* find_subroutine_type(Context& context, const Identifier& name) {
    const Symbol* symbol = context.scopes.find(name.id);
    if (symbol != nullptr && symbol->kind == SymbolKind::SubroutineType) {
        return symbol;
    }
    if (symbol == nullptr) {
        context.report(not_a_subroutine_type, name.span, name.text);
        declare_poison(context, name);
    } else if (symbol->variable == nullptr || !symbol->variable->type->is_error()) {
        note_declaration(context.report(not_a_subroutine_type, name.span, name.text), symbol->name);
    }
    return nullptr;
}

void declare_subroutine_uniform(Context& context, const Symbol* type, const Declarator& declarator) {
    const Identifier& name = declarator.name;
    const Contents contents = contents_of(declarator.type);
    if (contents.has(Content::UnsizedArray)) {
        context.report(subroutine_uniform_unsized, name.span, name.text);
    }
    if (type == nullptr || contents.has_any({Content::Error, Content::UnsizedArray})) {
        declare_faulty_function(context, name);
        return;
    }
    Variable* variable =
        context.unit.make_variable(context.arena, name, declarator.type, {.storage = Storage::Uniform});
    variable->is_subroutine = true;
    const Symbol symbol = {
        .kind = SymbolKind::SubroutineUniform, .name = name, .variable = variable, .function = type->function};
    if (declare(context, symbol) == nullptr) {
        return;
    }
    context.unit.globals.push_back(context.arena, variable);
    const LayoutSettings settings = read_layout(context, declarator.qualifiers, LayoutPlace::SubroutineUniform);
    if (const LayoutSetting* location = settings.find(LayoutKey::Location)) {
        state_of(context).locations.claim(context.arena, 0, location->value, scalar_count(variable->type),
                                          variable->name);
    }
}

void define_subroutine(Context& context, const DeclaredQualifiers& declared) {
    SubroutineState& state = state_of(context);
    Subroutine& subroutine = *context.arena.make(Subroutine{.function = context.function});
    const LayoutSettings settings = read_layout(context, declared, LayoutPlace::Subroutine);
    if (const LayoutSetting* index = settings.find(LayoutKey::Index)) {
        subroutine.index = index->value;
        state.indices.claim(context.arena, 0, index->value, 1, subroutine.function->name);
    }
    state.subroutines.push_back(context.arena, &subroutine);
    for (const Symbol* type : declared.subroutine->types) {
        join_type(context, subroutine, *type);
    }
}

const Expression* use_subroutine_uniform(Context& context, const Symbol& symbol, Span span) {
    return make_variable_use(context, *symbol.variable, span);
}

const Expression* check_subroutine_call(Context& context, const Symbol& symbol, const Expression* selector,
                                        Expressions arguments, Span span) {
    SubroutineType& type = type_of(context, symbol);
    const Identifier name = {.id = symbol.name.id, .span = selector->span, .text = symbol.name.text};
    if (!selector->type->is_scalar()) {
        abandon_arguments(arguments);
        return refuse_subroutine_value(context, symbol, selector);
    }
    if (!check_arguments_fit(context, name, *type.signature, arguments)) {
        abandon_arguments(arguments);
        return make_error(context, span);
    }
    if (!type.first_call) {
        type.first_call = span;
    }
    ArenaVector<const Expression*> passed;
    passed.push_back(context.arena, selector);
    for (const Expression* argument : arguments) {
        passed.push_back(context.arena, argument);
    }
    return make_user_call(context, dispatcher_of(context, type), passed.span(), span);
}

const Expression* refuse_subroutine_value(Context& context, const Symbol& symbol, const Expression* use) {
    if (!use->is_error()) {
        const std::string_view nature = use->type->is_array()
                                            ? "an array of subroutine uniforms, so only its elements can be called"
                                            : "a subroutine uniform, which can only be called";
        note_declaration(context.report(subroutine_not_called, use->span, symbol.name.text, nature), symbol.name);
    }
    return make_error(context, use->span);
}

void finish_subroutines(Context& context) {
    SubroutineState& state = *context.subroutines;
    for (const Subroutine* subroutine : state.subroutines) {
        check_not_overloaded(context, *subroutine->function);
    }
    report_reused(context, state.indices, "index");
    report_reused(context, state.locations, "location");
    if (context.diagnostics.has_errors()) {
        return;
    }
    number_subroutines(state);
    for (const SubroutineType* type : state.types) {
        if (type->dispatcher != nullptr && !type->members.empty()) {
            define_dispatcher(context, *type);
        } else if (type->dispatcher != nullptr && context.requires_main) {
            context.report(no_subroutine_of_type, type->first_call, type->signature->name.text);
        }
    }
}

}  // namespace sheen::front
