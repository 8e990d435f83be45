#pragma once

#include <span>

#include "base/arena_vector.h"
#include "ir/module.h"

namespace sheen::passes {

/// What is done with one variable in Function or Private storage.
struct VariableAccesses {
    ir::ValueId variable;
    ir::FunctionId function;            ///< The last one that uses it. None if none does.
    ArenaVector<ir::ValueId> accesses;  ///< Each Load, Store, StoreSwizzle and Declare, in the order of the text.
    ArenaVector<ir::ValueId> chains;    ///< The access chains into it, in that order too.
    uint32_t store_count = 0;
    bool is_shared = false;  ///< More than one function uses it.
    bool escapes = false;    ///< It has a use of another kind, or is volatile, and so must stay as it is.
};

/// The private variables, and then the locals of each function.
std::span<VariableAccesses> find_variable_accesses(const ir::Module& module, Arena& arena);

/// Whether there is any such variable. This takes no time for the code.
bool has_own_variables(const ir::Module& module);

/// Adds the indices of the access chains that lead from a variable to `pointer`.
void list_indices(const ir::Module& module, ir::ValueId pointer, Arena& arena, ArenaVector<ir::Operand>& indices);

/// The members, elements, columns or components of a type. None where that is not fixed, or for any other type.
OptionalNumber count_parts(const ir::Module& module, ir::TypeId type);

/// The part of `type` that an index names, if that is a constant and within the bounds.
OptionalNumber fixed_index(const ir::Module& module, ir::TypeId type, ir::ValueId index);

/// What is known of the types that a variable may hold.
struct TypeSummary {
    uint32_t leaf_count = 0;  ///< Its scalars, vectors and matrices. It stops at a large number.
    bool is_plain = false;    ///< It holds nothing opaque, so its values may be merged, taken apart and rebuilt.
    bool has_array = false;
};

/// By type.
std::span<const TypeSummary> summarize_types(const ir::Module& module, Arena& arena);

/// Takes out a variable whose accesses are gone, and the chains into it.
void remove_variable(ir::Module& module, const VariableAccesses& variable);

}  // namespace sheen::passes
