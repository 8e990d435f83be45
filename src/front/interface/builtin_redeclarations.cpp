#include "front/interface/builtin_redeclarations.h"

#include "front/interface/builtin_uses.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/builtin_varyings.h"
#include "front/interface/interface.h"
#include "front/interface/stage_settings.h"
#include "front/interface/state.h"
#include "front/interface/varyings.h"

// Redeclaring a built-in variable outside a block (GLSL 4.60, sections 4.4.1.3, 4.4.2.4 and 7.1).

namespace sheen::front {
namespace {

constexpr diag::Error builtin_not_redeclarable{"builtin-not-redeclarable", "the built-in '{}' cannot be redeclared{}"};
constexpr diag::Error builtin_type_changed{"builtin-type-changed", "'{}' must keep its type, '{}'"};
constexpr diag::Error builtin_storage_changed{"builtin-storage-changed", "'{}' must be redeclared as '{}'"};
constexpr diag::Error builtin_size_too_small{"builtin-size-too-small",
                                             "'{}' cannot have {} elements: it was indexed with {}"};
constexpr diag::Error builtin_redeclared_late{"builtin-redeclared-late", "'{}' must be redeclared before it is used"};
constexpr diag::Error builtin_layout_changed{"builtin-layout-changed",
                                             "every redeclaration of '{}' must have the same layout qualifiers"};

bool is_redeclarable(const Language& language, BuiltinVariable meaning) {
    switch (meaning) {
        case BuiltinVariable::ClipDistance:
        case BuiltinVariable::CullDistance:
        case BuiltinVariable::PrimitivePointIndices:
        case BuiltinVariable::PrimitiveLineIndices:
        case BuiltinVariable::PrimitiveTriangleIndices:
        case BuiltinVariable::SampleMask:
        case BuiltinVariable::FragDepth:
        case BuiltinVariable::FragStencilRef:
        case BuiltinVariable::FrontColor:
        case BuiltinVariable::BackColor:
        case BuiltinVariable::FrontSecondaryColor:
        case BuiltinVariable::BackSecondaryColor:
        case BuiltinVariable::TexCoord:
            return true;
        case BuiltinVariable::FragCoord:
            return !language.is_es();
        case BuiltinVariable::Position:
        case BuiltinVariable::PointSize:
            // That is how GL_ARB_separate_shader_objects does without blocks.
            return !language.is_es() && language.version < 150 &&
                   language.enabled.has(Extension::ARB_separate_shader_objects);
        default:
            return false;
    }
}

/// Where a driver takes the redeclaration. glslc takes it in every version.
Gate redeclaration_gate(BuiltinVariable meaning) {
    switch (meaning) {
        case BuiltinVariable::FragCoord:
            return since(150, never).or_with(Extension::ARB_fragment_coord_conventions);
        case BuiltinVariable::FragDepth:
            return since(420, never)
                .or_with(Extension::ARB_conservative_depth)
                .or_with(Extension::EXT_conservative_depth);
        case BuiltinVariable::FrontColor:
        case BuiltinVariable::BackColor:
        case BuiltinVariable::FrontSecondaryColor:
        case BuiltinVariable::BackSecondaryColor:
            return since(130, never);
        default:
            return always;
    }
}

/// Completes "cannot be redeclared", or is null if it can be.
const char* find_obstacle(Context& context, const Symbol& symbol, const Qualifiers& qualifiers) {
    const bool is_member = symbol.kind == SymbolKind::BlockMember;
    if (!is_redeclarable(context.language, qualifiers.builtin)) {
        return is_member ? " outside a 'gl_PerVertex' block" : "";
    }
    if (is_member && context.interface_state->builtin_outputs.redeclaration) {
        return " again, after 'gl_PerVertex' has been";
    }
    if (is_fixed_varying(qualifiers.builtin) && is_fixed_block_redeclared(context, qualifiers.storage)) {
        return " again, after its block has been";
    }
    return nullptr;
}

/// For `gl_FragCoord` and `gl_FragDepth`, whose layout qualifiers are `keys`.
void redeclare_with_layout(Context& context, const Declarator& declarator, const Qualifiers& qualifiers,
                           const LayoutSettings& settings, std::initializer_list<LayoutKey> keys, Span& first) {
    const Identifier& name = declarator.name;
    if (!first) {
        first = name.span;
        if (const Span use = first_builtin_use(context, qualifiers)) {
            context.report(builtin_redeclared_late, name.span, name.text).note(use, "it is first used here");
        }
    } else if (!settings.has_errors()) {
        for (const LayoutKey key : keys) {
            if (settings.has(key) != context.interface_state->stage_settings.has(key)) {
                context.report(builtin_layout_changed, name.span, name.text).note(first, "the first one is here");
                return;
            }
        }
    }
    apply_stage_settings(context, settings);
}

void redeclare_qualifiers(Context& context, const Declarator& declarator, Qualifiers& qualifiers) {
    InterfaceState& state = *context.interface_state;
    const DeclaredQualifiers& declared = declarator.qualifiers;
    if (declared.storage != qualifiers.storage) {
        context.report(builtin_storage_changed, declarator.name.span, declarator.name.text, spell(qualifiers.storage));
        return;
    }
    Qualifiers added = {.storage = declared.storage, .modifiers = declared.modifiers};
    check_varying_modifiers(context, added, declared.span);
    restrict_modifiers(context, added.modifiers, Modifiers::all() - Modifiers{Modifier::PerVertex}, declared.span,
                       "a built-in variable");
    qualifiers.modifiers |= added.modifiers;
    if (qualifiers.builtin == BuiltinVariable::FragCoord) {
        redeclare_with_layout(context, declarator, qualifiers, read_layout(context, declared, LayoutPlace::FragCoord),
                              {LayoutKey::OriginUpperLeft, LayoutKey::PixelCenterInteger},
                              state.frag_coord_redeclaration);
    } else if (qualifiers.builtin == BuiltinVariable::FragDepth) {
        redeclare_with_layout(context, declarator, qualifiers, read_layout(context, declared, LayoutPlace::FragDepth),
                              {LayoutKey::Depth}, state.frag_depth_redeclaration);
    } else {
        read_layout(context, declared, LayoutPlace::OtherBuiltin);
    }
}

}  // namespace

void redeclare_builtin_type(Context& context, const Declarator& declarator, BuiltinVariable meaning, const Type* type) {
    const Type* written = declarator.type;
    const Identifier& name = declarator.name;
    if (written->is_error()) {
        return;
    }
    const bool is_same_shape =
        type->is_array() ? written->is_array() && written->element == type->element : written == type;
    if (is_same_shape && (!type->is_array() || written->is_unsized_array())) {
        return;
    }
    if (!is_same_shape || (!type->is_unsized_array() && !same_type(written, type))) {
        context.report(builtin_type_changed, name.span, name.text, context.spell(type));
        return;
    }
    const uint32_t length = written->length->value;
    if (length < type->length->value) {
        context.report(builtin_size_too_small, name.span, name.text, length, type->length->value - 1);
        return;
    }
    check_builtin_length(context, meaning, name.text, length, name.span);
    type->length->kind = written->length->kind;
    type->length->value = length;
    type->length->expression = written->length->expression;
}

bool redeclare_builtin(Context& context, const Declarator& declarator) {
    const Identifier& name = declarator.name;
    if (!is_builtin_variable_name(context, name)) {
        return false;
    }
    const Symbol* symbol = context.scopes.find(name.id);
    if (symbol == nullptr) {
        symbol = find_builtin_variable(context, name);
    }
    if (symbol->variable == nullptr || symbol->variable->type->is_error()) {
        return true;
    }
    Variable& variable = *symbol->variable;
    Member* member = symbol->kind == SymbolKind::BlockMember ? &block_of(variable)->members[symbol->member] : nullptr;
    Qualifiers& qualifiers = member != nullptr ? member->qualifiers : variable.qualifiers;
    if (const char* obstacle = find_obstacle(context, *symbol, qualifiers)) {
        context.report(builtin_not_redeclarable, name.span, name.text, obstacle);
        return true;
    }
    if (!context.language.has_spirv_rules() &&
        !context.require(redeclaration_gate(qualifiers.builtin), name.span,
                         diag::format_text(context.arena, "redeclaring '{}'", name.text))) {
        return true;
    }
    redeclare_builtin_type(context, declarator, qualifiers.builtin, member != nullptr ? member->type : variable.type);
    redeclare_qualifiers(context, declarator, qualifiers);
    return true;
}

}  // namespace sheen::front
