#include "front/interface/globals.h"

#include "front/builtins/builtin_variable.h"
#include "front/check/declarations.h"
#include "front/check/descriptors.h"
#include "front/interface/interface.h"
#include "front/interface/layout_table.h"
#include "front/interface/mesh.h"
#include "front/interface/ray_data.h"
#include "front/interface/spirv_variables.h"
#include "front/interface/state.h"
#include "front/interface/uniforms.h"
#include "front/interface/varyings.h"
#include "front/sksl/pipeline.h"

// Global variables by their storage, and qualifiers that are added to a variable afterwards.

namespace sheen::front {
namespace {

constexpr diag::Error opaque_global{"opaque-global", "'{}' must be a 'uniform': '{}' is or holds an opaque type"};
constexpr diag::Error buffer_outside_block{"buffer-outside-block", "'{}' must be inside a buffer block"};
constexpr diag::Error size_not_given{"size-not-given", "the array '{}' needs a size in ESSL"};
constexpr diag::Error block_array_unsized{"block-array-unsized", "the array of blocks '{}' needs a size"};
constexpr diag::Error constant_id_type{"constant-id-type", "a specialization constant must be a scalar, not '{}'"};
constexpr diag::Error constant_id_default{"constant-id-default",
                                          "the default value of '{}' cannot depend on a specialization constant"};
constexpr diag::Error constant_id_reused{"constant-id-reused", "'{}' has the 'constant_id' {}, as '{}' has"};
constexpr diag::Error requalified_non_variable{"requalified-non-variable", "'{}' is not a declared variable"};
constexpr diag::Error qualifier_not_addable{
    "qualifier-not-addable", "only 'invariant' and 'precise' can be added to '{}' after its declaration"};
constexpr diag::Error requalified_too_late{"requalified-too-late", "'{}' cannot be made {} after it has been used"};
constexpr diag::Error precise_from_inner_scope{"precise-from-inner-scope",
                                               "'{}' can be made 'precise' only in the scope that declares it"};
constexpr diag::Error invariant_not_global{"invariant-not-global", "'invariant' is allowed only at global scope"};

void make_specialization_constant(Context& context, Variable& variable, const LayoutSettings& settings) {
    const LayoutSetting* id = settings.find(LayoutKey::ConstantId);
    if (id == nullptr) {
        return;
    }
    if (!variable.type->is_scalar()) {
        context.report(constant_id_type, id->word.span, context.spell(variable.type)).highlight(variable.name.span);
    } else if (variable.constness == Constness::Specialization) {
        context.report(constant_id_default, variable.initializer->span, variable.name.text);
    } else if (variable.constness == Constness::Constant) {
        variable.constness = Constness::Specialization;
        variable.qualifiers.layout.constant_id = id->value;
        context.interface_state->constant_ids.claim(context.arena, 0, id->value, 1, variable.name);
    }
}

/// One that has no location or binding.
void check_private_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    Qualifiers& qualifiers = variable.qualifiers;
    LayoutPlace place = qualifiers.has(Modifier::Const) ? LayoutPlace::Constant : LayoutPlace::PlainGlobal;
    if (qualifiers.storage == Storage::Shared) {
        place = LayoutPlace::SharedVariable;
        if (!context.require(always.in(workgroup_stages), declared.span, describe(place))) {
            return;
        }
    }
    if (qualifiers.storage == Storage::TaskPayload) {
        place = LayoutPlace::TaskPayload;
        if (!context.require(always.in({ShaderStage::Task, ShaderStage::Mesh}), declared.span, describe(place))) {
            return;
        }
        declare_task_payload(context, variable);
    }
    if (contents_of(variable.type).has(Content::Opaque) && !is_ray_query(variable.type)) {
        context.report(opaque_global, variable.name.span, variable.name.text, context.spell(variable.type));
        return;
    }
    const Modifiers refused = place == LayoutPlace::SharedVariable ? Modifiers{Modifier::NonUniform} : Modifiers();
    restrict_modifiers(context, qualifiers.modifiers, private_variable_modifiers(variable.type) - refused,
                       declared.span, describe(place));
    make_specialization_constant(context, variable, read_layout(context, declared, place));
}

/// `layout(constant_id = 31) gl_MaxClipDistances;`
void specialize_builtin_constant(Context& context, const DeclaredQualifiers& declared, const Identifier& name,
                                 Variable& constant) {
    // Naming a built-in is what creates it.
    if (constant.name.span.begin != name.span.begin) {
        context.report(requalified_too_late, name.span, name.text, "a specialization constant")
            .note(constant.name.span, "it is first used here");
        return;
    }
    make_specialization_constant(context, constant, read_layout(context, declared, LayoutPlace::Constant));
}

void make_invariant(Context& context, Qualifiers& qualifiers, bool is_used, const Identifier& name, Span span) {
    if (!context.scopes.is_global()) {
        context.report(invariant_not_global, span);
        return;
    }
    Qualifiers added = {.storage = qualifiers.storage, .modifiers = {Modifier::Invariant}};
    if (qualifiers.builtin == BuiltinVariable::FrontFacing && !context.language.has_spirv_rules()) {
        // ESSL 1.00, section 4.6.4.
        restrict_modifiers(context, added.modifiers, {}, span, "'gl_FrontFacing', which takes it from 'gl_Position'");
    } else if (added.storage == Storage::Input || added.storage == Storage::Output) {
        check_varying_modifiers(context, added, span);
    } else {
        restrict_modifiers(context, added.modifiers, {}, span, "a variable that is not an output");
    }
    if (is_used && added.has(Modifier::Invariant)) {
        context.report(requalified_too_late, name.span, name.text, "'invariant'");
    }
    qualifiers.modifiers |= added.modifiers;
}

void add_modifiers(Context& context, const DeclaredQualifiers& declared, const Identifier& name, const Symbol& symbol) {
    Variable& variable = *symbol.variable;
    Struct* block = block_of(variable);
    Member* member = symbol.kind == SymbolKind::BlockMember ? &block->members[symbol.member] : nullptr;
    Qualifiers& qualifiers = member != nullptr ? member->qualifiers : variable.qualifiers;
    if (declared.modifiers.has(Modifier::Invariant)) {
        const bool is_used = member != nullptr ? member->is_used : variable.is_read || variable.is_written;
        make_invariant(context, qualifiers, is_used, name, declared.span);
    }
    if (declared.modifiers.has(Modifier::Precise)) {
        if (symbol.depth < context.scopes.depth() && !context.scopes.is_global() &&
            !context.language.has_spirv_rules()) {
            context.report(precise_from_inner_scope, name.span, name.text);
        }
        qualifiers.modifiers.add(Modifier::Precise);
    }
    if (block != nullptr && member == nullptr) {
        for (Member& each : block->members) {
            each.qualifiers.modifiers |= declared.modifiers;
        }
    }
}

}  // namespace

void check_size_is_given(Context& context, const Identifier& name, const Type* type) {
    if (context.language.is_es() && type->is_array() && type->length->kind == LengthKind::Implicit &&
        !type->length->is_per_vertex) {
        context.report(size_not_given, name.span, name.text);
    }
}

void check_size_is_given(Context& context, const Variable& variable) {
    const Type* type = variable.type;
    if (!context.language.has_spirv_rules() && is_block(type) && type->is_unsized_array() &&
        !type->length->is_per_vertex) {
        context.report(block_array_unsized, variable.name.span, variable.name.text);
    } else if (!is_descriptor_array(variable) || !context.allows(runtime_descriptor_arrays)) {
        check_size_is_given(context, variable.name, variable.type);
    }
}

void check_global_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    if (contents_of(variable.type).has(Content::Error)) {
        return;
    }
    if (sksl::is_pipeline(context.language)) {
        sksl::check_pipeline_global(context, variable, declared);
        return;
    }
    if (is_ray_data(variable.qualifiers.storage)) {
        check_ray_data(context, variable, declared);
        return;
    }
    if (variable.qualifiers.spirv != nullptr && has_spirv_interface(variable.qualifiers)) {
        check_spirv_variable(context, variable, declared);
        return;
    }
    switch (variable.qualifiers.storage) {
        case Storage::Input:
        case Storage::Output:
            check_varying_variable(context, variable, declared);
            break;
        case Storage::Uniform:
            check_uniform_variable(context, variable, declared);
            break;
        case Storage::Buffer:
            context.report(buffer_outside_block, variable.name.span, variable.name.text);
            return;
        default:
            check_private_variable(context, variable, declared);
            break;
    }
    check_size_is_given(context, variable);
}

void requalify(Context& context, const DeclaredQualifiers& declared, const Identifier& name) {
    const Symbol* symbol = context.scopes.find(name.id);
    if (symbol == nullptr) {
        symbol = find_builtin_variable(context, name);
    }
    if (symbol == nullptr || symbol->variable == nullptr) {
        context.report(requalified_non_variable, name.span, name.text);
        return;
    }
    Variable& variable = *symbol->variable;
    if (variable.type->is_error()) {
        return;
    }
    const bool has_more = declared.storage != Storage::Local || declared.precision != Precision::None ||
                          !(declared.modifiers - Modifiers{Modifier::Invariant, Modifier::Precise}).empty();
    const bool is_builtin_constant = symbol->depth == Scopes::builtin_depth && variable.qualifiers.has(Modifier::Const);
    if (is_builtin_constant && !has_more && declared.modifiers.empty() && context.scopes.is_global()) {
        specialize_builtin_constant(context, declared, name, variable);
    } else if (has_more || !declared.layout.empty()) {
        context.report(qualifier_not_addable, declared.span, name.text);
    } else {
        add_modifiers(context, declared, name, *symbol);
    }
}

void finish_specialization_constants(Context& context) {
    for (const Overlap& overlap : context.interface_state->constant_ids.find_overlaps(context.arena)) {
        const Identifier& earlier = *overlap.earlier;
        context.report(constant_id_reused, overlap.later->span, overlap.later->text, overlap.at, earlier.text)
            .note(earlier.span, "'{}' is declared here", earlier.text);
    }
}

}  // namespace sheen::front
