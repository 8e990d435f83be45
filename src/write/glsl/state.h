#pragma once

#include <map>
#include <span>
#include <string_view>

#include "base/arena_vector.h"
#include "write/glsl/block_layouts.h"
#include "write/glsl/context.h"
#include "write/glsl/writer.h"

namespace sheen::write::glsl {

struct StructNames {
    std::string_view name;
    std::span<std::string_view> members;
    bool is_declared = false;
};

/// How the functions use a global.
struct Usage {
    ir::ValueId first_use;
    uint32_t members = 0;     ///< Of a built-in block: a bit for each that is used.
    bool is_builtin = false;  ///< The target has it, so it is not declared as others are.
    bool may_be_written = false;
    bool has_atomic_load_or_store = false;
    bool needs_sizes = false;  ///< Of a built-in block: an array in it is used other than by a constant index.
};

/// What is known of the declarations of the module that is being written.
struct State {
    const GlslSource& source;
    spirv::ExecutionModel model = {};
    bool needs_compatibility = false;
    ArenaVector<std::string_view> extensions;
    ArenaVector<std::string_view> refused;
    ArenaVector<std::string_view> hidden_functions;  ///< Built-in ones, whose names interface items have.
    ArenaVector<ir::ValueId> first_of_types;         ///< The first value of each type that may lead to a struct.
    std::span<const BlockLayout*> layouts;           ///< By value.
    std::span<Usage> usage;                          ///< By value.
    std::span<StructNames> structs;                  ///< By type.
    /// By name, that of the last block that has it.
    std::map<std::string_view, spirv::StorageClass> block_storages;
};

}  // namespace sheen::write::glsl
