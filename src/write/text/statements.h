#pragma once

#include <string_view>

#include "ir/module.h"
#include "write/text/names.h"
#include "write/text/output.h"
#include "write/text/plan.h"

namespace sheen::write::text {

/// What the statements of C's family need a language to spell.
class Syntax {
public:
    /// An operand, as an argument would be written.
    virtual void write_value(ir::ValueId value) = 0;

    /// The opposite of a bool.
    virtual void write_negation(ir::ValueId condition) = 0;

    /// The operation of an instruction, which may be a store or may leave the function. No semicolon follows.
    virtual void write_operation(ir::ValueId instruction) = 0;

    /// What declares a local variable or a temporary, up to its initializer.
    virtual void write_declaration(ir::ValueId value, ir::TypeId type, std::string_view name, ir::Flags flags) = 0;

protected:
    ~Syntax() = default;
};

struct BodyJob {
    const ir::Module& module;
    const Plan& plan;
    Syntax& syntax;
    Output& out;
    Names& names;
    bool has_only_counted_loops = false;  ///< So a block that runs once must be a counted loop too.
};

/// The name that the source gave a value, or else `fallback`.
std::string_view source_name(const ir::Module& module, ir::ValueId value, std::string_view fallback);

/// The flags to declare a variable, a parameter or a temporary with.
ir::Flags declared_flags(const ir::Module& module, const Plan& plan, ir::ValueId value);

/// Writes the lines between a function's braces. Its parameters must have their names.
void write_body(const BodyJob& job, ir::FunctionId function);

}  // namespace sheen::write::text
