#include "front/check/functions.h"

#include <utility>

#include "front/check/calls.h"
#include "front/check/declarations.h"
#include "front/check/expressions.h"
#include "front/check/lints.h"
#include "front/check/narrow_types.h"
#include "front/check/spirv_qualifiers.h"
#include "front/check/statements.h"
#include "front/check/variables.h"
#include "front/check/version_rules.h"
#include "front/sksl/effects.h"
#include "front/sksl/functions.h"
#include "front/sksl/pipeline.h"
#include "front/sksl/statements.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error invalid_parameter_type{"invalid-parameter-type", "a parameter cannot be '{}'{}"};
constexpr diag::Error invalid_output_parameter{"invalid-output-parameter", "an '{}' parameter cannot be {}"};
constexpr diag::Error invalid_return_type{"invalid-return-type", "a function cannot return '{}', which {}"};
constexpr diag::Error too_many_parameters{"too-many-parameters", "a function can have at most {} parameters"};
constexpr diag::Error too_many_overloads{"too-many-overloads", "'{}' has more than the limit of {} overloads"};
constexpr diag::Error invalid_main{"invalid-main", "'main' must take no parameters and return 'void'"};
constexpr diag::Error prototype_mismatch{"prototype-mismatch", "{} of '{}' differs from the earlier declaration"};
constexpr diag::Error function_redefinition{"function-redefinition", "'{}' already has a body"};
constexpr diag::Error builtin_overloaded{"builtin-overloaded",
                                         "'{}' is a built-in function, which ESSL lets no shader declare"};
constexpr diag::Error local_prototype{"local-prototype",
                                      "from GLSL 1.20 on, a function cannot be declared inside another"};
constexpr diag::Error unnamed_parameter{"unnamed-parameter", "a parameter needs a name where its function is defined"};
constexpr diag::Error repeated_prototype{"repeated-prototype",
                                         "'{}' already has this prototype, and ESSL 1.00 allows only one"};
constexpr diag::Error builtin_redefined{
    "builtin-redefined", "'{}' with these parameters is a built-in function, which ESSL lets no shader redefine"};
constexpr diag::Error function_without_return{"function-without-return", "'{}' returns '{}', but has no 'return'"};

constexpr Gate local_prototype_gate = since(110, never);
constexpr Gate named_parameters_gate = since(110, never).under({Rules::OpenGl});
constexpr Gate array_output_gate = since(120, 100);
constexpr Gate builtin_overload_gate = since(110, 100).removed_in(never, 300).in_sksl(SkslLevel::Es2);

/// SPIR-V 1.6, section 2.17.
constexpr size_t most_parameters = 255;

/// Each declaration and each call looks at all of them.
constexpr size_t most_overloads = 1024;

Storage parameter_storage(Storage written) {
    switch (written) {
        case Storage::Output:
            return Storage::OutParameter;
        case Storage::InOutParameter:
            return Storage::InOutParameter;
        default:
            return Storage::InParameter;
    }
}

void check_parameter_qualifiers(Context& context, const Declarator& declarator, Storage storage) {
    DeclaredQualifiers rest = declarator.qualifiers;
    if (!rest.has_old_storage && (rest.storage == Storage::Input || storage != Storage::InParameter)) {
        rest.storage = Storage::Local;
    }
    const Type* element = innermost_element(declarator.type);
    const bool names_memory =
        context.language.has_spirv_rules() || element->kind == TypeKind::Image || element->is_error();
    const Modifiers allowed = {Modifier::Const, Modifier::Precise, Modifier::NonUniform};
    restrict_qualifiers(context, rest, names_memory ? allowed | memory_modifiers : allowed, "a parameter");
    if (storage == Storage::InParameter) {
        return;
    }
    if (rest.modifiers.has(Modifier::Const)) {
        context.report(invalid_output_parameter, rest.span, spell(storage), "'const'");
    } else if (contents_of(declarator.type).has(Content::Opaque)) {
        context.report(invalid_output_parameter, declarator.type_span, spell(storage), "of an opaque type");
    } else if (declarator.type->is_array()) {
        context.require(array_output_gate, declarator.type_span, "an array as an 'out' or 'inout' parameter");
    }
}

/// Returns the parameter's type, or poison.
const Type* check_parameter(Context& context, const Declarator& declarator, Storage storage) {
    if (context.language.is_sksl()) {
        return sksl::check_parameter(context, declarator);
    }
    if (declarator.qualifiers.span) {
        check_parameter_qualifiers(context, declarator, storage);
    }
    const Type* type = declarator.type;
    if (type->is_void() || (type->is_array() && contents_of(type).has(Content::UnsizedArray))) {
        const std::string_view advice = type->is_void() ? "" : ": give the array a size";
        context.report(invalid_parameter_type, declarator.type_span, context.spell(type), advice);
        return error_type();
    }
    return check_narrow_use(context, type, declarator.type_span, "a parameter of") ? type : error_type();
}

Variable* make_parameter(Context& context, const Declarator& declarator) {
    const DeclaredQualifiers& declared = declarator.qualifiers;
    const Storage storage = parameter_storage(declared.storage);
    const Type* type = check_parameter(context, declarator, storage);
    const Precision precision = resolve_precision(context, declared.precision, type, declarator.type_span);
    Qualifiers qualifiers = {.storage = storage, .precision = precision, .modifiers = declared.modifiers};
    qualifiers.spirv =
        restrict_spirv_qualifiers(context, declared, spirv_decorations | SpirvUses{SpirvUse::Passing}, "a parameter");
    return context.unit.make_variable(context.arena, declarator.name, type, qualifiers);
}

/// Returns the function's return type, or poison.
const Type* check_result(Context& context, const Declarator& result) {
    if (context.language.is_sksl()) {
        return sksl::check_result(context, result);
    }
    restrict_qualifiers(context, result.qualifiers, {Modifier::Precise, Modifier::NonUniform}, "a function's result");
    if (!check_narrow_use(context, result.type, result.type_span, "returning")) {
        return error_type();
    }
    if (result.type->has_components()) {
        return result.type;
    }
    const Contents contents = contents_of(result.type);
    if (!contents.has_any({Content::Opaque, Content::UnsizedArray})) {
        return require_array_values(context, result.type, result.type_span) ? result.type : error_type();
    }
    const std::string_view reason = contents.has(Content::Opaque) ? "is opaque" : "has no size";
    context.report(invalid_return_type, result.type_span, context.spell(result.type), reason);
    return error_type();
}

bool same_parameter_types(const Function& left, const Function& right) {
    if (left.parameters.size() != right.parameters.size()) {
        return false;
    }
    for (size_t index = 0; index < left.parameters.size(); ++index) {
        const Type* type = left.parameters[index]->type;
        if (type->is_error() || !same_type(type, right.parameters[index]->type)) {
            return false;
        }
    }
    return true;
}

bool same_qualifiers(const Qualifiers& left, const Qualifiers& right) {
    const Modifiers ignored = {Modifier::Precise};
    return left.storage == right.storage && left.modifiers - ignored == right.modifiers - ignored &&
           left.precision == right.precision && (left.spirv == right.spirv || same_spirv_passing(left, right));
}

/// The part in which two declarations of one overload disagree, if any.
std::string_view find_disagreement(Context& context, const Function& earlier, const Function& later) {
    if (!same_spirv_passing(earlier.return_qualifiers, later.return_qualifiers)) {
        return "the 'spirv_instruction'";
    }
    const Modifiers hints = {Modifier::Inline, Modifier::NoInline};
    if ((earlier.return_qualifiers.modifiers & hints) != (later.return_qualifiers.modifiers & hints)) {
        return "the 'inline' or 'noinline'";
    }
    const bool is_poisoned = earlier.return_type->is_error() || later.return_type->is_error();
    if (!is_poisoned && (!same_type(earlier.return_type, later.return_type) ||
                         !same_qualifiers(earlier.return_qualifiers, later.return_qualifiers))) {
        return "the return type";
    }
    for (size_t index = 0; index < later.parameters.size(); ++index) {
        if (!same_qualifiers(earlier.parameters[index]->qualifiers, later.parameters[index]->qualifiers)) {
            return diag::format_text(context.arena, "a qualifier on parameter {}", index + 1);
        }
    }
    return "";
}

/// Returns the earlier declaration of the same overload, or else adds `function` to those of its name.
Function* join_overloads(Context& context, Function* function) {
    const Identifier& name = function->name;
    Function* last = nullptr;
    size_t count = 1;
    for (Function* other = context.overloads.get(name.id); other != nullptr; other = other->next_overload) {
        if (same_parameter_types(*other, *function)) {
            return other;
        }
        last = other;
        ++count;
    }
    if (count > most_overloads) {
        context.report(too_many_overloads, name.span, name.text, most_overloads);
        context.diagnostics.stop();
    }
    if (last != nullptr) {
        last->next_overload = function;
    } else {
        context.overloads.set(context.arena, name.id, function);
        if (!context.allows(builtin_overload_gate) && is_builtin_function(context, name.id)) {
            context.report(builtin_overloaded, name.span, name.text);
        }
    }
    if (context.language.is_sksl()) {
        sksl::check_builtin_clash(context, *function);
    } else if (prototypes_are_unique(context.language) && is_builtin_overload(context, *function)) {
        context.report(builtin_redefined, name.span, name.text);
    }
    function->index = context.unit.functions.size();
    context.unit.functions.push_back(context.arena, function);
    return function;
}

void bind_function_name(Context& context, const Identifier& name) {
    const Symbol* symbol = context.scopes.find(name.id);
    if (symbol != nullptr && symbol->kind == SymbolKind::Variable && functions_have_own_names(context.language)) {
        return;
    }
    if (symbol == nullptr || symbol->kind != SymbolKind::Function || symbol->depth != context.scopes.depth()) {
        declare(context, {.kind = SymbolKind::Function, .name = name, .function = context.overloads.get(name.id)});
    }
}

/// Makes `function` known, and returns the one object that stands for its overload. Null if the two disagree.
Function* register_function(Context& context, Function* function) {
    Function* first = join_overloads(context, function);
    first->file = context.file;
    bind_function_name(context, function->name);
    const std::string_view part = first == function ? "" : find_disagreement(context, *first, *function);
    if (!part.empty()) {
        context.report(prototype_mismatch, function->name.span, part, function->name.text)
            .note(first->name.span, "the earlier declaration is here");
        return nullptr;
    }
    return first;
}

}  // namespace

Function* make_function(Context& context, const Prototype& prototype, bool has_body) {
    const Declarator& result = prototype.result;
    Function* function = context.arena.make(Function{.name = result.name});
    function->return_type = check_result(context, result);
    function->return_qualifiers.modifiers = result.qualifiers.modifiers;
    function->return_qualifiers.spirv = restrict_spirv_qualifiers(
        context, result.qualifiers, spirv_decorations | SpirvUses{SpirvUse::Instruction}, "a function's result");
    function->return_qualifiers.precision =
        resolve_precision(context, result.qualifiers.precision, function->return_type, result.type_span);
    function->parameters = context.arena.make_array<Variable*>(prototype.parameters.size());
    for (size_t index = 0; index < prototype.parameters.size(); ++index) {
        function->parameters[index] = make_parameter(context, prototype.parameters[index]);
    }
    function->first_parameters = function->parameters;
    if (prototype.parameters.size() > most_parameters) {
        context.report(too_many_parameters, prototype.parameters[most_parameters].type_span, most_parameters);
    }
    check_spirv_function(context, *function, has_body);
    const bool returns_value = !function->return_type->is_void() && !function->return_type->is_error();
    if (result.name.text == "main" && context.language.is_runtime_effect()) {
        sksl::check_effect_main(context, *function, prototype);
    } else if (result.name.text == "main" && sksl::is_pipeline(context.language)) {
        sksl::check_pipeline_main(context, *function);
    } else if (result.name.text == "main" && (returns_value || !prototype.parameters.empty())) {
        context.report(invalid_main, result.name.span);
    }
    return function;
}

void declare_function(Context& context, const Prototype& prototype) {
    const Span span = prototype.result.name.span;
    const Language& language = context.language;
    if (!context.scopes.is_global() &&
        context.require(local_prototype_gate, span, "declaring a function inside another") &&
        !language.has_spirv_rules() && language.version >= 120) {
        context.report(local_prototype, span);
    }
    if (language.is_webgl()) {
        for (const Declarator& parameter : prototype.parameters) {
            check_webgl_name(context, parameter.name);
        }
    } else if (language.is_sksl()) {
        for (const Declarator& parameter : prototype.parameters) {
            check_declared_name(context, parameter.name);
        }
    }
    Function* function = register_function(context, make_function(context, prototype, false));
    if (function != nullptr && std::exchange(function->has_prototype, true) && prototypes_are_unique(language)) {
        context.report(repeated_prototype, span, function->name.text);
    }
}

void declare_faulty_function(Context& context, const Identifier& name) {
    if (context.scopes.find(name.id) == nullptr) {
        declare_poison(context, name);
    }
}

void begin_function(Context& context, const Prototype& prototype) {
    Function* written = make_function(context, prototype, true);
    Function* function = register_function(context, written);
    if (function != nullptr && function->body != nullptr) {
        context.report(function_redefinition, written->name.span, written->name.text)
            .note(function->name.span, "the earlier definition is here");
        function = nullptr;
    }
    // A definition that does not fit is still checked, but nothing can call it.
    function = function != nullptr ? function : written;
    function->name = written->name;
    function->parameters = written->parameters;
    function->return_qualifiers.modifiers |= written->return_qualifiers.modifiers;
    if (written->return_qualifiers.spirv != nullptr) {
        function->return_qualifiers.spirv = written->return_qualifiers.spirv;
    }
    context.function = function;
    context.has_seen_return = false;
    context.errors_before_body = context.diagnostics.error_count();
    context.scopes.enter();
    for (Variable* parameter : function->parameters) {
        if (parameter->name.id) {
            declare(context, {.kind = SymbolKind::Variable, .name = parameter->name, .variable = parameter});
        } else if (context.allows(named_parameters_gate)) {
            context.report(unnamed_parameter, parameter->name.span);
        }
    }
    if (body_has_own_scope(context.language)) {
        context.scopes.enter();
    }
}

void end_function(Context& context, const BlockStatement* body) {
    Function& function = *context.function;
    function.body = body;
    const bool owes_value = !function.return_type->is_void() && !function.return_type->is_error();
    if (context.language.is_sksl()) {
        sksl::check_body(context);
    } else if (owes_value && !context.has_seen_return && function.name.text != "main") {
        context.report(function_without_return, function.name.span, function.name.text,
                       context.spell(function.return_type));
    } else if (owes_value) {
        lint_missing_return(context, function);
    }
    if (context.language.is_sksl()) {
        sksl::check_parameter_names(context, function);
        sksl::check_out_parameters(context, function);
    }
    lint_early_reads(context);
    if (body_has_own_scope(context.language)) {
        leave_scope(context);
    }
    leave_scope(context);
    settle_local_arrays(context);
    context.function = nullptr;
}

}  // namespace sheen::front
