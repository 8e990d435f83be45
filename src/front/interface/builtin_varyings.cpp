#include "front/interface/builtin_varyings.h"

#include <algorithm>

#include "front/builtins/compatibility_table.h"
#include "front/check/names.h"
#include "front/check/nodes.h"
#include "front/interface/blocks.h"
#include "front/interface/builtin_blocks.h"
#include "front/interface/builtin_redeclarations.h"
#include "front/interface/builtin_state.h"
#include "front/interface/builtin_uses.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/state.h"
#include "front/interface/varyings.h"

namespace sheen::front {
namespace {

constexpr diag::Error fixed_varying_repeated{"fixed-varying-repeated", "'{}' has been named before this redeclaration"};
constexpr diag::Error fixed_varying_captured{"fixed-varying-captured",
                                             "capturing '{}' with 'xfb_offset' is not supported"};
constexpr diag::Error mixed_clipping{"mixed-clipping", "a shader cannot use both 'gl_ClipVertex' and '{}'"};

Span block_redeclaration(Context& context, Storage storage) {
    if (context.language.stage == ShaderStage::Fragment) {
        return builtin_state(context).fragment_block_redeclaration;
    }
    const InterfaceState& state = *context.interface_state;
    return storage == Storage::Input ? state.builtin_inputs.redeclaration : state.builtin_outputs.redeclaration;
}

/// `instance` is the variable of the block, or null. An array of blocks shares its length with the new variable.
Variable* add_varying(Context& context, const Identifier& name, const Type* type, Qualifiers qualifiers,
                      const Variable* instance) {
    if (instance != nullptr) {
        qualifiers.layout.stream = instance->qualifiers.layout.stream;
    }
    if (instance != nullptr && instance->type->is_array()) {
        Type* per_vertex = context.arena.make(*instance->type);
        per_vertex->element = type;
        type = per_vertex;
    }
    Variable* variable = add_builtin_global(context, name, type, qualifiers);
    stand_in(context, qualifiers.storage, qualifiers.builtin).variable = variable;
    return variable;
}

Variable* find_or_add(Context& context, const Identifier& name, const BuiltinType& type, BuiltinVariable meaning,
                      const Variable* instance) {
    const Storage storage = instance != nullptr ? instance->qualifiers.storage : Storage::Input;
    if (Variable* known = stand_in(context, storage, meaning).variable) {
        return known;
    }
    if (const Span redeclaration = block_redeclaration(context, storage)) {
        report_left_out(context, name, instance != nullptr ? per_vertex_block_name : per_fragment_block_name,
                        redeclaration);
        return nullptr;
    }
    return add_varying(context, name, make_builtin_type(context, type),
                       make_builtin_qualifiers(context, storage, type, meaning), instance);
}

/// Stages may each give `gl_TexCoord` another length, which no other varying may. So it gets the greatest.
void widen_texture_coordinates(const Context& context, const StandIn& coordinates) {
    if (coordinates.variable == nullptr || !coordinates.array.is_only_indexed()) {
        return;
    }
    const Type* type = coordinates.variable->type;
    ArrayLength& length = type->element->is_array() ? *type->element->length : *type->length;
    length.kind = LengthKind::Literal;
    length.value = static_cast<uint32_t>(std::max(context.resource_limits.max_texture_coords, 1));
}

void check_clipping(Context& context) {
    const Variable* clip_vertex = stand_in(context, Storage::Output, BuiltinVariable::ClipVertex).variable;
    const Variable* block = context.interface_state->builtin_outputs.variable;
    if (clip_vertex == nullptr || block == nullptr || !(clip_vertex->is_written || clip_vertex->is_read)) {
        return;
    }
    for (const Member& member : block_of(*block)->members) {
        const BuiltinVariable meaning = member.qualifiers.builtin;
        if (member.is_used && (meaning == BuiltinVariable::ClipDistance || meaning == BuiltinVariable::CullDistance)) {
            context.report(mixed_clipping, clip_vertex->name.span, member.name.text)
                .note(first_builtin_use(context, member.qualifiers), "that is used here");
        }
    }
}

}  // namespace

Variable* name_fixed_varying(Context& context, const Identifier& name, const BuiltinVariableRow& row) {
    const bool is_input = context.language.stage == ShaderStage::Fragment;
    const Variable* instance = is_input ? nullptr : &builtin_block(context, BuiltinBlockKind::VertexOutputs, name.span);
    return find_or_add(context, name, row.type, row.meaning, instance);
}

bool is_fixed_block_redeclared(Context& context, Storage storage) {
    return static_cast<bool>(block_redeclaration(context, storage));
}

const Expression* select_fixed_varying(Context& context, const Expression& base, const Identifier& name, Span span) {
    const auto* vertex = base.get_if<IndexExpression>();
    const BlockMemberRow* row = find_fixed_varying_row(context, name);
    if (row == nullptr || vertex == nullptr || vertex->base->kind != ExpressionKind::Variable ||
        base.type->structure->name.text != per_vertex_block_name) {
        return nullptr;
    }
    Variable* variable = require_builtin_name(context, row->gate, name)
                             ? find_or_add(context, name, row->type, row->meaning, root_variable(&base))
                             : nullptr;
    if (variable == nullptr) {
        return make_error(context, span);
    }
    note_stand_in_use(context, *variable);
    IndexExpression* element = context.arena.make(*vertex);
    element->base = make_variable_use(context, *variable, name.span);
    element->type = variable->type->element;
    element->span = span;
    return element;
}

const BlockMemberRow* find_fixed_varying_row(const Context& context, const Identifier& name) {
    const Language& language = context.language;
    for (const BlockMemberRow& row : fixed_varying_rows()) {
        if (row.name.view() == name.text && row.gate.stages.has(language.stage) && row.gate.rules.has(language.rules)) {
            return &row;
        }
    }
    return nullptr;
}

void redeclare_fixed_varying(Context& context, const DeclaredBlock& block, const Declarator& member,
                             const Variable* instance) {
    const Identifier& name = member.name;
    const BlockMemberRow& row = *find_fixed_varying_row(context, name);
    const Storage storage = block.qualifiers.storage;
    if (!require_builtin_name(context, row.gate, name)) {
        return;
    }
    if (const Variable* earlier = stand_in(context, storage, row.meaning).variable) {
        context.report(fixed_varying_repeated, name.span, name.text).note(earlier->name.span, "that was here");
        return;
    }
    if (instance != nullptr && instance->qualifiers.layout.xfb_offset) {
        context.report(fixed_varying_captured, name.span, name.text);
    }
    check_member_storage(context, member, storage);
    read_layout(context, member.qualifiers, LayoutPlace::OtherBuiltin);
    const Type* type = make_builtin_type(context, row.type);
    redeclare_builtin_type(context, member, row.meaning, type);
    Qualifiers qualifiers = make_builtin_qualifiers(context, storage, row.type, row.meaning);
    qualifiers.modifiers = member.qualifiers.modifiers;
    restrict_modifiers(context, qualifiers.modifiers, Modifiers::all() - Modifiers{Modifier::Patch},
                       member.qualifiers.span, "a member of a built-in block");
    qualifiers.modifiers |= instance != nullptr ? instance->qualifiers.modifiers : block.qualifiers.modifiers;
    check_varying_modifiers(context, qualifiers, member.qualifiers.span);
    add_varying(context, name, type, qualifiers, instance);
}

void finish_fixed_varyings(Context& context) {
    check_clipping(context);
    for (const Storage storage : {Storage::Input, Storage::Output}) {
        widen_texture_coordinates(context, stand_in(context, storage, BuiltinVariable::TexCoord));
    }
    // A fragment has the front colors, unless the application turns on two-sided lighting.
    if (Variable* color = stand_in(context, Storage::Input, BuiltinVariable::FrontColor).variable) {
        color->name = make_identifier(context, "gl_FrontColor", color->name.span);
    }
    if (Variable* color = stand_in(context, Storage::Input, BuiltinVariable::FrontSecondaryColor).variable) {
        color->name = make_identifier(context, "gl_FrontSecondaryColor", color->name.span);
    }
}

}  // namespace sheen::front
