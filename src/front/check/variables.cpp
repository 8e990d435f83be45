#include "front/check/variables.h"

#include <algorithm>

#include "front/check/declarations.h"
#include "front/check/descriptors.h"
#include "front/check/earlier_files.h"
#include "front/check/fold.h"
#include "front/check/narrow_types.h"
#include "front/check/nodes.h"
#include "front/check/parameterized_types.h"
#include "front/check/rays.h"
#include "front/check/spirv_qualifiers.h"
#include "front/interface/interface.h"
#include "front/sksl/declarations.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error void_variable{"void-variable", "variable '{}' cannot be 'void'"};
constexpr diag::Error global_inout{"global-inout", "only a parameter can be 'inout'"};
constexpr diag::Error opaque_local{"opaque-local",
                                   "a local variable cannot be '{}'; only a uniform or a parameter can"};
constexpr diag::Error unsized_variable{"unsized-variable", "'{}' needs an initializer, or a size in {} dimension"};
constexpr diag::Error const_without_initializer{"const-without-initializer",
                                                "'{}' is 'const', so it needs an initializer"};
constexpr diag::Error initializer_not_allowed{"initializer-not-allowed", "{} cannot have an initializer"};
constexpr diag::Error initializer_not_constant{"initializer-not-constant",
                                               "the initializer of {} must be a constant expression"};
constexpr diag::Error const_reference{"const-reference", "'{}' is or holds a reference, so it cannot be 'const'"};
constexpr diag::Error const_non_uniform{"const-non-uniform", "'{}' is 'const', so it cannot be 'nonuniformEXT'"};
constexpr diag::Error resized_too_small{"resized-too-small",
                                        "'{}' cannot have {} elements: index {} is already in use"};

constexpr Gate variable_const_gate = since(420, never).or_with(Extension::ARB_shading_language_420pack);
constexpr Gate variable_global_initializer_gate =
    since(110, never).or_with(Extension::EXT_shader_non_constant_global_initializers);
constexpr Gate implicit_size_gate = since(110, never);
constexpr Gate uniform_initializer_gate = since(120, never).under(loose_rules);

Storage resolve_storage(Context& context, const DeclaredQualifiers& declared, const Type* type) {
    if (!context.scopes.is_global()) {
        restrict_qualifiers(context, declared, private_variable_modifiers(type), "a local variable");
        return Storage::Local;
    }
    if (declared.storage == Storage::InOutParameter) {
        context.report(global_inout, declared.span);
        return Storage::Global;
    }
    return declared.storage == Storage::Local ? Storage::Global : declared.storage;
}

/// The array of the same scope, storage and elements that `declarator` names again, or null.
Variable* find_redeclared_array(const Context& context, const Declarator& declarator, Storage storage) {
    const Symbol* earlier = context.scopes.find(declarator.name.id);
    if (earlier == nullptr || earlier->kind != SymbolKind::Variable || earlier->depth != context.scopes.depth() ||
        earlier->variable->qualifiers.storage != storage || !context.allows(implicit_size_gate)) {
        return nullptr;
    }
    const Type* type = earlier->variable->type;
    return type->is_array() && same_type(type->element, declarator.type->element) ? earlier->variable : nullptr;
}

void resize_array(Context& context, ArrayLength& length, const ArrayLength& size, const Identifier& name) {
    if (size.value < length.value) {
        context.report(resized_too_small, name.span, name.text, size.value, length.value - 1);
    }
    length.kind = size.kind;
    length.value = size.value;
    length.expression = size.expression;
}

/// `float a[]; float a[4];` gives the first declaration its size (GLSL 4.60, section 4.1.9).
bool try_resize_array(Context& context, const Variable& earlier, const Declarator& declarator) {
    const Type* new_type = declarator.type;
    ArrayLength& length = *earlier.type->length;
    if (length.kind != LengthKind::Implicit) {
        return length.is_per_vertex && (new_type->is_unsized_array() || same_type(earlier.type, new_type));
    }
    if (!new_type->is_unsized_array()) {
        resize_array(context, length, *new_type->length, declarator.name);
    }
    return true;
}

bool may_lack_outer_size(const Context& context, Storage storage) {
    if (context.allows(implicit_size_gate) ||
        (storage == Storage::Uniform && context.allows(runtime_descriptor_arrays))) {
        return true;
    }
    const ShaderStage stage = context.language.stage;
    if (storage == Storage::Output) {
        return stage == ShaderStage::TessellationControl || stage == ShaderStage::Mesh;
    }
    return storage == Storage::Input && stage != ShaderStage::Vertex && stage != ShaderStage::Fragment;
}

/// The declared type, or poison if no variable with this storage can have it.
const Type* check_variable_type(Context& context, const Declarator& declarator, Storage storage, bool is_initialized) {
    const Type* type = declarator.type;
    const Identifier& name = declarator.name;
    const bool is_private = storage == Storage::Local || storage == Storage::Global || storage == Storage::Shared ||
                            storage == Storage::TaskPayload;
    if (is_private && !check_narrow_use(context, type, declarator.type_span, "a variable of")) {
        return error_type();
    }
    if (type->has_components()) {
        return type;
    }
    if (!check_parameterized_storage(context, name, type, storage)) {
        return error_type();
    }
    if (type->is_void()) {
        context.report(void_variable, name.span, name.text);
    } else if (declarator.qualifiers.modifiers.has(Modifier::Const) && contents_of(type).has(Content::Reference)) {
        context.report(const_reference, name.span, name.text);
    } else if (is_ray_query(type) && !check_ray_query_variable(context, declarator, storage, is_initialized)) {
        return error_type();
    } else if (storage == Storage::Local && contents_of(type).has(Content::Opaque) && !is_ray_query(type)) {
        context.report(opaque_local, declarator.type_span, context.spell(type));
    } else if (!is_initialized && type->is_array() && contents_of(type->element).has(Content::UnsizedArray)) {
        context.report(unsized_variable, name.span, name.text, "every inner");
    } else if (!is_initialized && type->is_unsized_array() && !may_lack_outer_size(context, storage)) {
        context.report(unsized_variable, name.span, name.text, "every");
    } else {
        return type;
    }
    return error_type();
}

bool may_be_initialized(Context& context, const Variable& variable, const Initializer& initializer) {
    const Storage storage = variable.qualifiers.storage;
    const Span span = initializer.span;
    if (storage == Storage::Local || storage == Storage::Global ||
        (storage == Storage::Shared && initializer.is_null())) {
        return true;
    }
    if (storage == Storage::Uniform) {
        return context.require(uniform_initializer_gate, span, "an initializer on a uniform");
    }
    const std::string_view subject = diag::format_text(context.arena, "a variable that is '{}'", spell(storage));
    context.report(initializer_not_allowed, span, subject);
    return false;
}

/// Reports an initialiser that is less constant than its variable needs.
bool check_initializer_constness(Context& context, const Variable& variable, const Expression& value) {
    const Storage storage = variable.qualifiers.storage;
    const bool is_const = variable.qualifiers.has(Modifier::Const);
    if (storage == Storage::Uniform && value.constness != Constness::Constant) {
        context.report(initializer_not_constant, value.span, "a uniform");
        return false;
    }
    if (value.constness != Constness::Runtime || (!is_const && is_null_value(value))) {
        return true;
    }
    if (storage == Storage::Local) {
        return !is_const ||
               context.require(variable_const_gate, value.span, "a 'const' without a constant initializer");
    }
    if (is_const) {
        const diag::Report report = context.report(initializer_not_constant, value.span, "a global 'const'");
        if (has_only_specialization_operands(value)) {
            report.note({}, "SPIR-V cannot do this operation on a specialization constant ahead of time; drop 'const'");
        }
        return false;
    }
    if (is_held_to_appendix_a(context.language)) {
        return check_restricted_initializer(context, value);
    }
    return context.require(variable_global_initializer_gate, value.span, "a global without a constant initializer");
}

const Expression* check_value_of(Context& context, const Variable& variable, const Initializer& initializer) {
    if (initializer.is_null()) {
        const bool needs_constant =
            variable.qualifiers.has(Modifier::Const) || variable.qualifiers.storage == Storage::Uniform;
        return check_null_initializer(context, variable.type, needs_constant, initializer.span);
    }
    return check_initializer(context, variable.type, initializer);
}

void initialize(Context& context, Variable& variable, const Initializer& initializer) {
    const bool is_const = variable.qualifiers.has(Modifier::Const);
    const Expression* value = may_be_initialized(context, variable, initializer)
                                  ? check_value_of(context, variable, initializer)
                                  : make_error(context, initializer.span);
    if (value->is_error() || !check_initializer_constness(context, variable, *value)) {
        // Uses of a constant without a value, or of an array without a size, would only repeat the mistake.
        if (is_const || contents_of(variable.type).has(Content::UnsizedArray)) {
            variable.type = error_type();
        }
        variable.is_written = true;
        return;
    }
    variable.type = value->type;
    variable.initializer = value;
    variable.constness = is_const ? value->constness : Constness::Runtime;
}

bool may_be_sized_by_initializer(const Context& context, const Variable& earlier, const DeclaredQualifiers& declared) {
    return earlier.type->length->kind == LengthKind::Implicit && !context.language.has_spirv_rules() &&
           declared.modifiers == earlier.qualifiers.modifiers && declared.layout.empty();
}

/// `float a[]; float a[] = float[](1.0, 2.0);`. Returns the variable whose initialiser is to run.
Variable* size_by_initializer(Context& context, Variable& earlier, const Declarator& declarator,
                              const Initializer& initializer) {
    Variable* later = context.unit.make_variable(context.arena, declarator.name, declarator.type, earlier.qualifiers);
    initialize(context, *later, initializer);
    if (later->initializer == nullptr) {
        return nullptr;
    }
    resize_array(context, *earlier.type->length, *later->type->length, declarator.name);
    if (earlier.qualifiers.storage == Storage::Local) {
        // Nothing of the earlier one's value is left, so a variable of its own will do.
        context.scopes.find(declarator.name.id)->variable = later;
        return later;
    }
    // Functions may have named the global. Its initialiser runs after those that came before it.
    earlier.initializer = later->initializer;
    ArenaVector<Variable*>& globals = context.unit.globals;
    Variable** place = std::find(globals.begin(), globals.end(), &earlier);
    if (place != globals.end()) {
        std::rotate(place, place + 1, globals.end());
    }
    return &earlier;
}

bool try_redeclare_builtin(Context& context, const Declarator& declarator, const Initializer* initializer) {
    if (!declarator.name.text.starts_with("gl_") || !context.scopes.is_global() ||
        replaces_builtin(context, declarator.qualifiers) || !redeclare_builtin(context, declarator)) {
        return false;
    }
    restrict_spirv_qualifiers(context, declarator.qualifiers, {}, "one of GLSL's built-in variables");
    if (initializer != nullptr) {
        context.report(initializer_not_allowed, initializer->span, "a built-in variable");
    }
    return true;
}

void add_global(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    context.unit.globals.push_back(context.arena, &variable);
    check_global_variable(context, variable, declared);
}

}  // namespace

Variable* declare_variable(Context& context, const Declarator& declarator, const Initializer* initializer) {
    if (context.language.is_sksl()) {
        return sksl::declare_variable(context, declarator, initializer);
    }
    if (try_redeclare_builtin(context, declarator, initializer)) {
        return nullptr;
    }
    const DeclaredQualifiers& declared = declarator.qualifiers;
    const Storage storage = resolve_storage(context, declared, declarator.type);
    Variable* earlier = declarator.type->is_array() ? find_redeclared_array(context, declarator, storage) : nullptr;
    if (earlier != nullptr && initializer != nullptr && may_be_sized_by_initializer(context, *earlier, declared)) {
        return size_by_initializer(context, *earlier, declarator, *initializer);
    }
    if (earlier != nullptr && initializer == nullptr && try_resize_array(context, *earlier, declarator)) {
        restrict_spirv_qualifiers(context, declared, {}, "a variable that is declared already");
        return nullptr;
    }
    const Type* type = check_variable_type(context, declarator, storage, initializer != nullptr);
    const Precision precision = resolve_precision(context, declared.precision, type, declarator.type_span);
    const Qualifiers qualifiers = {.storage = storage, .precision = precision, .modifiers = declared.modifiers};
    Variable* variable = context.unit.make_variable(context.arena, declarator.name, type, qualifiers);
    if (qualifiers.has(Modifier::NonUniform) && qualifiers.has(Modifier::Const)) {
        context.report(const_non_uniform, declared.span, declarator.name.text);
    }
    if (initializer != nullptr) {
        initialize(context, *variable, *initializer);
    } else if (qualifiers.has(Modifier::Const) && !type->is_error()) {
        context.report(const_without_initializer, declarator.name.span, declarator.name.text);
        variable->type = error_type();
    }
    if (declared.spirv != nullptr) {
        qualify_spirv_variable(context, *variable, declared);
    }
    Variable* shared = context.file == 0 ? nullptr : share_variable(context, *variable);
    const Symbol symbol = {.name = declarator.name, .variable = shared != nullptr ? shared : variable};
    if (declare(context, symbol) == nullptr || shared != nullptr) {
        return nullptr;
    }
    if (storage != Storage::Local) {
        add_global(context, *variable, declared);
    } else if (variable->type->is_unsized_array()) {
        context.implicit_locals.push_back(context.arena, variable->type->length);
    }
    return variable;
}

void check_nameless_declaration(Context& context, const DeclaredQualifiers& declared, const Type* type, Span span) {
    if (declared.precision != Precision::None) {
        resolve_precision(context, declared.precision, type, span);
    }
    if (type->is_unsized_array()) {
        context.require(implicit_size_gate, span, "an array without a size");
    }
    if (!context.scopes.is_global()) {
        restrict_qualifiers(context, declared, private_variable_modifiers(type), "a local declaration");
    }
}

void settle_local_arrays(Context& context) {
    for (ArrayLength* length : context.implicit_locals) {
        if (length->kind == LengthKind::Implicit) {
            length->kind = LengthKind::Literal;
            length->value = length->value == 0 ? 1 : length->value;
        }
    }
    context.implicit_locals.truncate(0);
}

}  // namespace sheen::front
