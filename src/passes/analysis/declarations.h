#pragma once

#include <span>

#include "ir/module.h"

// Questions about how variables and members are declared.

namespace sheen::passes {

/// Null if there is none of that kind.
const ir::Decoration* find_decoration(std::span<const ir::Decoration> decorations, spirv::Decoration kind);

std::span<const ir::Decoration> decorations_on(const ir::Module& module, ir::ValueId value);
bool is_decorated(const ir::Module& module, ir::ValueId value, spirv::Decoration kind);
OptionalNumber decoration_number(std::span<const ir::Decoration> decorations, spirv::Decoration kind);
OptionalNumber decoration_number(const ir::Module& module, ir::ValueId value, spirv::Decoration kind);

/// These take a member's declaration as well as a value's, which may be null.
bool has_decoration(const ir::Declaration* declaration, spirv::Decoration kind);
OptionalNumber decoration_value(const ir::Declaration* declaration, spirv::Decoration kind);

inline ir::TypeId pointee_of(const ir::Module& module, ir::ValueId pointer) {
    return module.type_of(pointer).element;
}

/// The block that a variable is an instance of, or an array of instances of, or null.
const ir::Struct* interface_block_of(const ir::Module& module, ir::ValueId variable);

/// A sampler, an image or anything else that only a descriptor can hold.
bool is_handle(const ir::Type& type);

}  // namespace sheen::passes
