#include "front/interface/builtin_state.h"

#include <optional>

#include "front/builtins/compatibility_table.h"
#include "front/check/nodes.h"
#include "front/interface/builtin_colors.h"
#include "front/interface/builtin_uses.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/builtin_varyings.h"
#include "front/interface/state.h"

namespace sheen::front {

BuiltinState& builtin_state(Context& context) {
    BuiltinState*& state = context.interface_state->builtin_state;
    if (state == nullptr) {
        state = context.arena.make(BuiltinState());
    }
    return *state;
}

StandIn& stand_in(Context& context, Storage storage, BuiltinVariable meaning) {
    const size_t index = static_cast<size_t>(meaning) - static_cast<size_t>(first_stand_in);
    BuiltinState& state = builtin_state(context);
    return storage == Storage::Input ? state.inputs[index] : state.outputs[index];
}

void note_stand_in_use(Context& context, const Variable& variable) {
    ++stand_in(context, variable.qualifiers.storage, variable.qualifiers.builtin).array.uses;
}

void check_stand_in_index(Context& context, const IndexExpression& index, const Variable& root) {
    const BuiltinVariable meaning = root.qualifiers.builtin;
    ++stand_in(context, root.qualifiers.storage, meaning).array.indexings;
    const std::optional<int64_t> position = integer_value(index.index);
    if (position && index.base->type->is_unsized_array()) {
        check_builtin_length(context, meaning, root.name.text, static_cast<uint64_t>(*position) + 1, index.index->span);
    }
}

void finish_stand_ins(Context& context) {
    BuiltinState* state = context.interface_state->builtin_state;
    if (state == nullptr) {
        return;
    }
    finish_color_outputs(context);
    finish_fixed_varyings(context);
    for (const std::span<StandIn> side : {std::span<StandIn>(state->inputs), std::span<StandIn>(state->outputs)}) {
        for (const StandIn& entry : side) {
            if (entry.variable != nullptr) {
                entry.variable->qualifiers.builtin = BuiltinVariable::None;
            }
        }
    }
}

const Type* builtin_struct_type(Context& context, BuiltinStruct structure) {
    const size_t index = static_cast<size_t>(structure) - 1;
    const Type*& type = builtin_state(context).structs[index];
    if (type != nullptr) {
        return type;
    }
    ArenaVector<Member> members;
    for (const BuiltinFieldRow& field : builtin_field_rows()) {
        if (field.structure == structure) {
            members.push_back(context.arena,
                              {make_identifier(context, field.name.view(), {}), make_builtin_type(context, field.type),
                               make_builtin_qualifiers(context, Storage::Local, field.type, BuiltinVariable::None)});
        }
    }
    const Identifier name = make_identifier(context, builtin_struct_rows()[index].name.view(), {});
    type = context.unit.make_struct(context.arena, name, members.span(), false);
    return type;
}

bool bind_builtin_struct(Context& context, const Identifier& name) {
    for (const BuiltinStructRow& row : builtin_struct_rows()) {
        if (row.name.view() == name.text && context.allows(row.gate)) {
            const Type* type = builtin_struct_type(context, row.structure);
            context.scopes.bind_builtin({.kind = SymbolKind::Struct, .name = name, .type = type});
            return true;
        }
    }
    return false;
}

}  // namespace sheen::front
