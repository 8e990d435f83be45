#pragma once

#include <string_view>

#include "write/glsl/context.h"

// The families of built-in functions. Each `write_` function returns whether the instruction is of its family.

namespace sheen::write::glsl {

/// Writes the arguments of one call, with commas between them.
class CallWriter {
public:
    CallWriter(Context& context, std::string_view name);

    /// Begins an argument, which the caller writes.
    text::Output& next();

    /// Writes those operands that are values.
    CallWriter& add(ir::Operands operands);

    CallWriter& add(ir::ValueId value);
    void close();

private:
    Context& context_;
    bool has_argument_ = false;
};

bool write_texture_call(Context& context, const ir::Instruction& instruction);
bool write_memory_call(Context& context, const ir::Instruction& instruction);
bool write_subgroup_call(Context& context, const ir::Instruction& instruction);

}  // namespace sheen::write::glsl
