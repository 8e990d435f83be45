// Variables: where each kind may be declared, and what it may be initialised with.

#include "front/check/declarations.h"
#include "front/check/nodes.h"
#include "front/check/pure_expressions.h"
#include "front/interface/interface.h"
#include "front/sksl/coercion.h"
#include "front/sksl/declarations.h"
#include "front/sksl/effects.h"
#include "front/sksl/functions.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error invalid_variable_type{"sksl-variable-type", "'{}' cannot be '{}': {}"};
constexpr diag::Error missing_initializer{"sksl-missing-initializer", "'{}' is 'const', so it needs an initializer"};
constexpr diag::Error misplaced_initializer{"sksl-misplaced-initializer", "'{}' cannot have an initializer, since {}"};
constexpr diag::Error runtime_initializer{"sksl-runtime-initializer",
                                          "the initializer of {} '{}' must be a constant expression"};
constexpr diag::Error precision_in_pipeline{
    "sksl-precision-in-pipeline", "only runtime effects take '{}'; use 'half' or 'short' for medium precision"};
constexpr diag::Error precision_on_type{"sksl-precision-on-type", "'{}' cannot qualify '{}', {}"};
constexpr diag::Error builtin_name{"sksl-builtin-name", "'{}' is built in, so only a local variable can have its name"};

/// Why no variable in this place can have this type, if none can.
std::string_view obstacle_to_type(const Type* type, Storage storage) {
    if (type->is_void()) {
        return "only a function can return nothing";
    }
    if (type->is_unsized_array()) {
        return "give the array a size";
    }
    if (storage == Storage::Local && type->is_opaque()) {
        return type->is_child() ? "only a global 'uniform' can" : "only a global or a parameter can";
    }
    const bool is_private = storage == Storage::Local || storage == Storage::Global;
    return is_private && contents_of(type).has(Content::AtomicUint)
               ? "an atomic belongs in a 'workgroup' variable or a 'buffer' block"
               : "";
}

const Type* check_type(Context& context, const Declarator& declarator, Storage storage) {
    const std::string_view obstacle = obstacle_to_type(declarator.type, storage);
    if (obstacle.empty()) {
        return declarator.type;
    }
    context.report(invalid_variable_type, declarator.name.span, declarator.name.text, context.spell(declarator.type),
                   obstacle);
    return error_type();
}

std::string_view obstacle_to_initializer(Context& context, const Variable& variable) {
    const Storage storage = variable.qualifiers.storage;
    if (storage != Storage::Local && storage != Storage::Global) {
        const std::string_view word = storage == Storage::Shared ? "workgroup" : spell(storage);
        return diag::format_text(context.arena, "it is '{}'", word);
    }
    if (variable.type->is_opaque()) {
        return "its type is opaque";
    }
    const bool holds_array = contents_of(variable.type).has(Content::Array);
    return holds_array && context.language.is_strict_es2()
               ? "strict ES2 has no values of arrays; set the elements one by one"
               : "";
}

bool is_named_constant(const Context& /*context*/, const Variable& variable) {
    return variable.qualifiers.has(Modifier::Const) && variable.initializer != nullptr;
}

/// An operation that overflows is a constant expression, although it is not folded.
constexpr PureOperations constant_operations = {.is_allowed = is_named_constant};

const Expression* check_value(Context& context, const Variable& variable, const Initializer& initializer) {
    const std::string_view name = variable.name.text;
    if (initializer.expression != nullptr && initializer.expression->is_error()) {
        return initializer.expression;
    }
    if (const std::string_view obstacle = obstacle_to_initializer(context, variable); !obstacle.empty()) {
        context.report(misplaced_initializer, initializer.span, name, obstacle);
        return make_error(context, initializer.span);
    }
    const Expression* value = check_initializer(context, variable.type, initializer);
    const bool is_const = variable.qualifiers.has(Modifier::Const);
    if (!is_const && variable.qualifiers.storage == Storage::Local) {
        return value;
    }
    if (const Expression* foreign = find_foreign_part(context, *value, constant_operations)) {
        context.report(runtime_initializer, foreign->span, is_const ? "the 'const'" : "the global", name)
            .highlight(value->span)
            .note({}, "{}",
                  is_const ? "a variable without 'const' can be given any value in a function"
                           : "assign the value in 'main'");
        return make_error(context, value->span);
    }
    return value;
}

void initialize(Context& context, Variable& variable, const Initializer& initializer) {
    const bool is_const = variable.qualifiers.has(Modifier::Const);
    const Expression* value = check_value(context, variable, initializer);
    if (value->is_error()) {
        // Uses of a constant without a value would only repeat the mistake.
        variable.type = is_const ? error_type() : variable.type;
        variable.is_written = true;
        return;
    }
    variable.initializer = value;
    variable.constness = is_const ? value->constness : Constness::Runtime;
}

/// A global that the host or another stage sees: a uniform, a child, an input, an output, a resource or shared memory.
bool is_interface(const Variable& variable) {
    return variable.qualifiers.storage != Storage::Global || variable.type->is_opaque();
}

void add_global(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    context.unit.globals.push_back(context.arena, &variable);
    if (context.language.is_runtime_effect()) {
        check_effect_global(context, variable, declared);
    } else if (is_interface(variable)) {
        check_global_variable(context, variable, declared);
    } else if (!variable.type->is_error()) {
        restrict_qualifiers(context, declared, {Modifier::Const}, "a global that is no uniform, input or output");
    }
}

Storage resolve_storage(Context& context, const DeclaredQualifiers& declared) {
    if (!context.scopes.is_global()) {
        restrict_qualifiers(context, declared, {Modifier::Const}, "a local variable");
        return Storage::Local;
    }
    if (declared.storage == Storage::InOutParameter) {
        return Storage::Global;
    }
    return declared.storage == Storage::Local ? Storage::Global : declared.storage;
}

}  // namespace

Variable* declare_variable(Context& context, const Declarator& declarator, const Initializer* initializer) {
    const DeclaredQualifiers& declared = declarator.qualifiers;
    const Identifier& name = declarator.name;
    const Storage storage = resolve_storage(context, declared);
    const Type* type = check_type(context, declarator, storage);
    const Qualifiers qualifiers = {
        .storage = storage, .precision = precision_of(type), .modifiers = declared.modifiers};
    Variable* variable = context.unit.make_variable(context.arena, name, type, qualifiers);
    if (initializer != nullptr && !type->is_error()) {
        initialize(context, *variable, *initializer);
    } else if (qualifiers.has(Modifier::Const) && !type->is_error()) {
        context.report(missing_initializer, name.span, name.text);
        variable->type = error_type();
    }
    if (declare(context, {.kind = SymbolKind::Variable, .name = name, .variable = variable}) == nullptr) {
        return nullptr;
    }
    if (storage != Storage::Local) {
        check_global_name(context, name);
        add_global(context, *variable, declared);
    }
    return variable;
}

const Type* apply_precision(Context& context, Precision precision, const Type* type, Span span) {
    const Type* element = innermost_element(type);
    if (precision == Precision::None || element->is_error()) {
        return type;
    }
    if (!context.language.is_runtime_effect()) {
        context.report(precision_in_pipeline, span, spell(precision));
        return type;
    }
    const bool is_number = element->has_components() && takes_precision(element->scalar);
    if (!is_number || element->flavor == Flavor::Medium) {
        context.report(precision_on_type, span, spell(precision), context.spell(element),
                       is_number ? "whose name gives its precision" : "which has no precision");
        return type;
    }
    if (precision == Precision::High) {
        return type;
    }
    const Type* medium = with_flavor(element, Flavor::Medium);
    return type->is_array() ? array_type(context.arena, medium, *type->length) : medium;
}

void check_global_name(Context& context, const Identifier& name) {
    if (name.text == "sk_Caps" || is_builtin_name(context, name)) {
        context.report(builtin_name, name.span, name.text);
    }
}

}  // namespace sheen::front::sksl
