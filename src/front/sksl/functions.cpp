#include "front/sksl/functions.h"

#include <algorithm>

#include "front/builtins/function_table.h"
#include "front/check/declarations.h"
#include "front/dialects/sksl_gates.h"
#include "front/sksl/pipeline.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error unpassable_type{"unpassable-type", "{} cannot be of type '{}': {}"};
constexpr diag::Error unreturnable_type{"unreturnable-type", "a function cannot return '{}': {}"};
constexpr diag::Error conflicting_inline{"conflicting-inline", "a function cannot be both 'inline' and 'noinline'"};
constexpr diag::Error builtin_signature_reused{
    "builtin-signature-reused", "'{}' with these parameters is a built-in function; choose another name"};
constexpr diag::Error renamed_parameter{"sksl-renamed-parameter",
                                        "the prototype of '{}' must call this parameter '{}' too"};
constexpr diag::Error unassigned_out_parameter{"unassigned-out-parameter", "'{}' never assigns its 'out' parameter {}"};

std::span<const Signature> signatures_named(const Context& context, const Identifier& name) {
    return name.id ? find_signatures(context.language, name.text, context.names.hash(name.id))
                   : std::span<const Signature>();
}

/// An effect has the names of ES3's functions even where it cannot call them, and every stage has those of the others.
bool is_declared(const Language& language, const Signature& signature) {
    return !signature.is_of_older_sksl && signature.gate().sksl <= std::max(language.sksl_level, SkslLevel::Es3);
}

bool has_parameters_of(const Function& function, const Signature& signature) {
    if (!signature.takes(function.parameters.size())) {
        return false;
    }
    Binding binding;
    for (size_t index = 0; index < function.parameters.size(); ++index) {
        if (!match(signature, parameters_of(signature)[index].type, *function.parameters[index]->type, binding)) {
            return false;
        }
    }
    return true;
}

std::string_view reason_against_passing(const Type* type, bool is_output) {
    const Contents contents = contents_of(type);
    if (type->is_void()) {
        return "it has no values";
    }
    if (contents.has(Content::Child)) {
        return "call 'eval' on the uniform itself";
    }
    if (contents.has(Content::AtomicUint)) {
        return "an atomic stays in its buffer or workgroup variable";
    }
    if (contents.has(Content::UnsizedArray)) {
        return "give the array a size";
    }
    return is_output && contents.has(Content::Opaque) ? "it cannot be assigned" : "";
}

std::string_view reason_against_returning(const Type* type) {
    if (type->is_array()) {
        return "pass the array as an 'out' parameter";
    }
    return contents_of(type).has_any({Content::Opaque, Content::AtomicUint}) ? "it is opaque" : "";
}

}  // namespace

const Type* check_parameter(Context& context, const Declarator& parameter) {
    DeclaredQualifiers rest = parameter.qualifiers;
    const bool is_output = rest.storage == Storage::Output || rest.storage == Storage::InOutParameter;
    if (is_output || rest.storage == Storage::Input) {
        rest.storage = Storage::Local;
    }
    if (is_pipeline(context.language)) {
        rest.layout = {};
    }
    const Type* element = innermost_element(parameter.type);
    Modifiers allowed = {Modifier::Const};
    if (element->kind == TypeKind::Image || element->kind == TypeKind::Texture || element->is_error()) {
        allowed |= {Modifier::ReadOnly, Modifier::WriteOnly};
    }
    restrict_qualifiers(context, rest, allowed, "a parameter");

    const std::string_view reason = reason_against_passing(parameter.type, is_output);
    if (reason.empty()) {
        return is_pipeline(context.language) ? check_parameter_layout(context, parameter) : parameter.type;
    }
    context.report(unpassable_type, parameter.type_span, is_output ? "an 'out' or 'inout' parameter" : "a parameter",
                   context.spell(parameter.type), reason);
    return error_type();
}

const Type* check_result(Context& context, const Declarator& result) {
    const DeclaredQualifiers& declared = result.qualifiers;
    restrict_qualifiers(context, declared, {Modifier::Inline, Modifier::NoInline}, "a function");
    if (declared.modifiers.has(Modifier::Inline) && declared.modifiers.has(Modifier::NoInline)) {
        context.report(conflicting_inline, declared.span);
    }
    if (const std::string_view reason = reason_against_returning(result.type); !reason.empty()) {
        context.report(unreturnable_type, result.type_span, context.spell(result.type), reason);
        return error_type();
    }
    if (contents_of(result.type).has(Content::Array) &&
        !context.require(sksl_es3, result.type_span, "returning a struct that holds an array")) {
        return error_type();
    }
    return result.type;
}

void check_builtin_clash(Context& context, const Function& function) {
    const Identifier& name = function.name;
    for (const Signature& signature : signatures_named(context, name)) {
        if (!is_declared(context.language, signature) || !has_parameters_of(function, signature)) {
            continue;
        }
        const diag::Report report = context.report(builtin_signature_reused, name.span, name.text);
        if (signature.gate().sksl > context.language.sksl_level) {
            report.note(Span(), "the name is taken even here, where the built-in function cannot be called");
        }
        return;
    }
}

bool is_builtin_name(const Context& context, const Identifier& name) {
    const std::span<const Signature> signatures = signatures_named(context, name);
    return std::any_of(signatures.begin(), signatures.end(),
                       [&](const Signature& signature) { return is_declared(context.language, signature); });
}

void check_parameter_names(Context& context, const Function& function) {
    for (size_t index = 0; index < function.parameters.size(); ++index) {
        const Variable& parameter = *function.parameters[index];
        const Identifier& first = function.first_parameters[index]->name;
        if (first.id != parameter.name.id && (parameter.is_read || parameter.is_written)) {
            context.report(renamed_parameter, parameter.name.span, function.name.text, parameter.name.text)
                .note(first.span, "Skia takes the name from here");
        }
    }
}

void check_out_parameters(Context& context, const Function& function) {
    // The assignment may be what an earlier error has lost.
    if (context.diagnostics.has_errors()) {
        return;
    }
    for (size_t index = 0; index < function.parameters.size(); ++index) {
        const Variable& parameter = *function.parameters[index];
        if (parameter.qualifiers.storage != Storage::OutParameter || parameter.is_written) {
            continue;
        }
        const Identifier& name = parameter.name;
        context.report(unassigned_out_parameter, name.id ? name.span : function.name.span, function.name.text,
                       name.id ? diag::format_text(context.arena, "'{}'", name.text)
                               : diag::format_text(context.arena, "number {}", index + 1));
    }
}

}  // namespace sheen::front::sksl
