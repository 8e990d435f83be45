#pragma once

#include <span>
#include <string_view>

#include "ir/builder.h"
#include "passes/analysis/declarations.h"

// What the passes share that look at a module's interface, or change it. The module has one entry point.

namespace sheen::passes {

/// Whether inline SPIR-V says that it is a built-in, or gives its location or its binding.
bool is_placed_inline(const ir::Module& module, ir::ValueId variable);

void remove_decoration(ir::Module& module, ir::ValueId value, spirv::Decoration kind);

/// Replaces the decoration of that kind, or adds it.
void set_decoration(ir::Module& module, ir::ValueId value, spirv::Decoration kind, OptionalNumber number = {});

/// Empty for a value without a name.
std::string_view declared_name(const ir::Module& module, ir::ValueId value);

/// The name that the stages of a program know a variable by, which for a block is the block's.
std::string_view linking_name(const ir::Module& module, ir::ValueId variable);

/// Whether it is a built-in, or a block of them.
bool is_builtin_variable(const ir::Module& module, ir::ValueId variable);

/// Whether the outermost dimension of an input or an output counts vertices or primitives.
bool is_arrayed_by_vertex(const ir::Module& module, ir::ValueId variable);

/// The length of an array, with a specialization constant at its default. None for a run-time array, and for a length
/// that is computed from such constants.
OptionalNumber known_length(const ir::Module& module, ir::TypeId array);

inline spirv::ExecutionModel execution_model_of(const ir::Module& module) {
    return module.entry_points.front().model;
}

/// Null if the entry point lacks it.
const ir::ExecutionMode* find_execution_mode(const ir::Module& module, spirv::ExecutionMode mode);

/// The global variables of one storage class, in order. The list lives in the module's arena.
std::span<const ir::ValueId> globals_in(ir::Module& module, spirv::StorageClass storage);

/// Adds a variable before `before`, or after all globals. `list_entry_variables` must follow.
ir::ValueId add_global_variable(ir::Module& module, spirv::StorageClass storage, ir::TypeId type, std::string_view name,
                                Span span, ir::ValueId before = {});

/// Makes the entry point's variables those that the module now has.
void list_entry_variables(ir::Module& module);

/// Takes the variables that are no longer global off the lists of the entry points, of which there may be several.
void unlist_removed_variables(ir::Module& module);

struct BuiltinPlace {
    ir::ValueId variable;   ///< None if the module lacks the built-in.
    OptionalNumber member;  ///< Where the variable is a block.
};

BuiltinPlace find_builtin(ir::Module& module, spirv::StorageClass storage, spirv::BuiltIn builtin);

/// The variable of a built-in that is no member of a block. It is added if the module lacks it.
ir::ValueId need_builtin(ir::Module& module, spirv::StorageClass storage, spirv::BuiltIn builtin, ir::TypeId type,
                         std::string_view name);

/// For a pass that may need a built-in input at many places: only the first takes a search among the globals.
class NeededInput {
public:
    NeededInput(spirv::BuiltIn builtin, std::string_view name) : builtin_(builtin), name_(name) {}

    ir::ValueId load(ir::Builder& builder, ir::TypeId type);

private:
    spirv::BuiltIn builtin_;
    std::string_view name_;
    ir::ValueId variable_;
};

/// A builder that adds code before all that the entry point has now.
ir::Builder build_at_entry(ir::Module& module);

}  // namespace sheen::passes
