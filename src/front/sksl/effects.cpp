#include "front/sksl/effects.h"

#include "front/builtins/intrinsic.h"
#include "front/check/access.h"
#include "front/check/call_arguments.h"
#include "front/check/declarations.h"
#include "front/check/nodes.h"
#include "front/dialects/sksl_gates.h"
#include "front/sksl/coercion.h"
#include "front/sksl/habits.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error invalid_effect_main{"invalid-effect-main", "the 'main' of {} must be '{}'"};
constexpr diag::Error effect_uniform_type{"effect-uniform-type", "a runtime effect cannot have a uniform of type '{}'"};
constexpr diag::Error effect_uniform_name{
    "effect-uniform-name",
    "a uniform cannot be called '{}': names that start with 'sheen_' are for those that sheen adds"};
constexpr diag::Error effect_layout{"effect-layout", "a runtime effect has no layout qualifier '{}', only 'color'"};
constexpr diag::Error invalid_color_layout{"invalid-color-layout", "'layout(color)' {}"};
constexpr diag::Error child_not_uniform{"child-not-uniform", "'{}' is a '{}', so it must be a 'uniform'"};
constexpr diag::Error unknown_child_method{"unknown-child-method", "'{}' has no method '{}'; it has only '{}'"};
constexpr diag::Error child_member{"child-member", "'{}' has no member '{}'; call '{}' on it"};
constexpr diag::Error eval_argument_count{"eval-argument-count", "'{}' of a '{}' is given {} argument{}"};
constexpr diag::Error eval_argument_type{"eval-argument-type", "'{}' of a '{}' cannot be given a '{}'"};

/// `main` and `eval` of one kind take the same.
struct Kind {
    std::string_view main;
    std::string_view eval;
    size_t parameter_count = 1;
    const Type* parameter = nullptr;
};

const Type* color_type() {
    return numeric_type(ScalarKind::Float32, 4, 1, Flavor::Medium);
}

Kind describe(TypeKind kind) {
    if (kind == TypeKind::ColorFilter) {
        return {"half4 main(half4 color)", "eval(half4)", 1, color_type()};
    }
    if (kind == TypeKind::Blender) {
        return {"half4 main(half4 source, half4 destination)", "eval(half4, half4)", 2, color_type()};
    }
    return {"half4 main(float2 position)", "eval(float2)", 1, numeric_type(ScalarKind::Float32, 2)};
}

Kind describe(const Language& language) {
    if (language.program_kind == ProgramKind::ColorFilter) {
        return describe(TypeKind::ColorFilter);
    }
    return describe(language.program_kind == ProgramKind::Blender ? TypeKind::Blender : TypeKind::Shader);
}

/// A colour may have either precision.
bool fits_main(const Type* type, const Type* wanted) {
    return type->is_error() || type == wanted || type == with_flavor(wanted, Flavor::Plain);
}

/// The first part of the declaration that is wrong, or nowhere.
Span find_fault(const Kind& kind, const Function& main, const Prototype& prototype) {
    if (!fits_main(main.return_type, color_type())) {
        return prototype.result.type_span;
    }
    for (size_t index = 0; index < main.parameters.size(); ++index) {
        const Variable& parameter = *main.parameters[index];
        if (index == kind.parameter_count || !fits_main(parameter.type, kind.parameter)) {
            return prototype.parameters[index].type_span;
        }
        if (parameter.qualifiers.storage != Storage::InParameter || parameter.qualifiers.has(Modifier::Const)) {
            return prototype.parameters[index].qualifiers.span;
        }
    }
    return main.parameters.size() == kind.parameter_count ? Span() : main.name.span;
}

bool may_be_uniform(const Type* element) {
    if (!element->has_components() || (element->is_matrix() && element->rows != element->columns)) {
        return false;
    }
    return element->scalar == ScalarKind::Float32 ||
           (element->scalar == ScalarKind::Int32 && element->flavor == Flavor::Plain);
}

void check_uniform(Context& context, const Variable& variable) {
    const Type* element = innermost_element(variable.type);
    if (!element->is_child() && !may_be_uniform(element)) {
        context.report(effect_uniform_type, variable.name.span, context.spell(variable.type))
            .note({}, "it can have 'float', 'half' and 'int', their vectors and square matrices, and arrays of those");
    } else if (variable.name.text.starts_with("sheen_")) {
        context.report(effect_uniform_name, variable.name.span, variable.name.text);
    }
}

/// What is wrong with this `color`, if anything.
std::string_view find_color_fault(Context& context, const Variable& variable, const LayoutItem& item) {
    const Type* element = innermost_element(variable.type);
    if (item.value != nullptr) {
        return "takes no value";
    }
    if (variable.qualifiers.layout.is_color) {
        return "is given twice";
    }
    if (variable.qualifiers.storage != Storage::Uniform) {
        return "can only be used on a uniform";
    }
    if (!element->is_vector() || element->scalar != ScalarKind::Float32 || element->rows < 3) {
        return diag::format_text(context.arena, "needs 3 or 4 components of 'half' or 'float', not '{}'",
                                 context.spell(variable.type));
    }
    return "";
}

void read_effect_layout(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    for (const LayoutItem& item : declared.layout) {
        if (item.name.text != "color") {
            context.report(effect_layout, item.name.span, item.name.text);
        } else if (const std::string_view fault = find_color_fault(context, variable, item); !fault.empty()) {
            context.report(invalid_color_layout, item.name.span, fault).highlight(variable.name.span);
        } else {
            variable.qualifiers.layout.is_color = true;
        }
    }
}

bool check_eval(Context& context, const Type* child, const Identifier& name, Expressions arguments) {
    const Kind kind = describe(child->kind);
    if (name.text != "eval") {
        context.report(unknown_child_method, name.span, context.spell(child), name.text, kind.eval);
        return false;
    }
    if (arguments.size() != kind.parameter_count) {
        context.report(eval_argument_count, name.span, kind.eval, context.spell(child), arguments.size(),
                       arguments.size() == 1 ? "" : "s");
        return false;
    }
    for (const Expression* argument : arguments) {
        if (argument->is_error()) {
            return false;
        }
        if (!can_coerce(context.language, argument->type, kind.parameter)) {
            context.report(eval_argument_type, argument->span, kind.eval, context.spell(child),
                           context.spell(argument->type));
            return false;
        }
    }
    return true;
}

}  // namespace

std::string_view describe_effect_main(const Language& language) {
    return describe(language).main;
}

void check_effect_main(Context& context, const Function& main, const Prototype& prototype) {
    const Kind kind = describe(context.language);
    if (const Span fault = find_fault(kind, main, prototype)) {
        context.report(invalid_effect_main, fault, front::describe(context.language.program_kind), kind.main);
    }
}

void check_effect_global(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    if (contents_of(variable.type).has(Content::Error)) {
        return;
    }
    if (variable.qualifiers.storage == Storage::Uniform) {
        check_uniform(context, variable);
    } else if (variable.type->is_child()) {
        context.report(child_not_uniform, variable.name.span, variable.name.text, context.spell(variable.type));
    }
    read_effect_layout(context, variable, declared);
    if (declared.storage == Storage::Input || declared.storage == Storage::Output) {
        report_glsl_habit(context, {.span = declared.span, .text = spell(declared.storage)}, Use::Global);
        return;
    }
    const Storage storage = declared.storage == Storage::Uniform ? Storage::Local : declared.storage;
    restrict_qualifiers(context, {.storage = storage, .modifiers = declared.modifiers, .span = declared.span},
                        {Modifier::Const}, "a global of a runtime effect");
}

const Expression* check_child_member(Context& context, const Expression* child, const Identifier& name) {
    note_use(child);
    if (!child->is_error()) {
        context.report(child_member, name.span, context.spell(child->type), name.text,
                       describe(child->type->kind).eval);
    }
    return make_error(context, join(child->span, name.span));
}

const Expression* check_child_method(Context& context, const Expression* child, const Identifier& name,
                                     Expressions arguments, Span span) {
    note_use(child);
    if (child->is_error() || !check_eval(context, child->type, name, arguments)) {
        abandon_arguments(arguments);
        return make_error(context, span);
    }
    const std::span<const Expression*> passed = context.arena.make_array<const Expression*>(arguments.size() + 1);
    const std::span<const Type*> types = context.arena.make_array<const Type*>(passed.size());
    auto* call = make_node<BuiltinCallExpression>(context, color_type(), span);
    for (size_t index = 0; index < passed.size(); ++index) {
        types[index] = index == 0 ? child->type : describe(child->type->kind).parameter;
        passed[index] = index == 0 ? child : pass_argument(context, arguments[index - 1], types[index], Direction::In);
        if (passed[index]->is_error()) {
            return make_error(context, span);
        }
        add_operand(*call, *passed[index]);
    }
    call->intrinsic = Intrinsic::EvalChild;
    call->arguments = passed;
    call->parameter_types = types;
    call->precision = precision_of(call->type);
    return finish_node(context, call);
}

}  // namespace sheen::front::sksl
