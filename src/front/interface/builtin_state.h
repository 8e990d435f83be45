#pragma once

#include <cstdint>

#include "front/builtins/builtin_variable.h"
#include "front/builtins/builtin_variable_table.h"
#include "front/check/context.h"

// What is known of the built-ins that SPIR-V lacks.

namespace sheen::front {

/// How an array has been used. One that is only ever indexed can be given another length at the end.
struct ArrayUses {
    uint32_t uses = 0;
    uint32_t indexings = 0;

    bool is_only_indexed() const {
        return uses == indexings;
    }
};

struct StandIn {
    Variable* variable = nullptr;
    ArrayUses array;
};

struct BuiltinState {
    StandIn inputs[stand_in_count];
    StandIn outputs[stand_in_count];
    const Type* structs[builtin_struct_count] = {};
    Span fragment_block_redeclaration;
};

/// Made when it is first asked for, which few sources do.
BuiltinState& builtin_state(Context& context);

/// `meaning` is one that `is_stand_in`.
StandIn& stand_in(Context& context, Storage storage, BuiltinVariable meaning);

/// Counts a use of a variable whose meaning `is_stand_in`.
void note_stand_in_use(Context& context, const Variable& variable);

/// Checks and counts an index into `gl_TexCoord`, `gl_FragData` or `gl_SecondaryFragDataEXT`.
void check_stand_in_index(Context& context, const IndexExpression& index, const Variable& root);

/// Makes each of those built-ins an ordinary variable.
void finish_stand_ins(Context& context);

/// One of the structs of section 7.4 of GLSL 4.60.
const Type* builtin_struct_type(Context& context, BuiltinStruct structure);

/// Binds the struct of that name, if this source has one. `name` is not bound.
bool bind_builtin_struct(Context& context, const Identifier& name);

}  // namespace sheen::front
