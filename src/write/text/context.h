#pragma once

#include <span>
#include <string>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "ir/module.h"
#include "write/text/grammar.h"
#include "write/text/names.h"
#include "write/text/output.h"

namespace sheen::write::text {

class Plan;

struct Job {
    ir::Module& module;
    Arena& arena;  ///< Reset for each module.
    diag::Diagnostics& diagnostics;
    std::string& text;
};

/// What the parts of a writer share while they write one module, and what they need its language to spell. What the
/// language lacks is reported at `span`.
class Context {
public:
    Context(const Job& job, Grammar own_grammar, Names::IsReserved is_reserved)
        : module(job.module),
          arena(job.arena),
          diagnostics(job.diagnostics),
          grammar(own_grammar),
          out(job.text, job.module.arena.limit()),
          names(job.arena, is_reserved) {}

    /// A type as a constructor names it.
    virtual void spell_type(ir::TypeId type) = 0;

    /// A Constant, a ConstantComposite or a ConstantNull. But for a scalar's minus sign, it binds as tightly as a name.
    virtual void spell_constant(ir::ValueId constant) = 0;

    /// Empty for the member of a `StructRole::Atomic` or `StructRole::Packed`.
    virtual std::string_view spell_member(ir::TypeId structure, uint32_t index) = 0;

    /// What declares a local variable or a temporary, up to its initializer.
    virtual void spell_declaration(ir::ValueId value, ir::TypeId type, std::string_view name, ir::Flags flags) = 0;

    /// An instruction that expressions.h leaves to it, without a semicolon. It binds as tightly as a call.
    virtual void spell_builtin_call(ir::ValueId instruction) = 0;

    /// A call of one of the module's functions.
    virtual void spell_call(ir::ValueId call);

    /// A vector of copies of a scalar that is no constant.
    virtual void spell_splat(ir::ValueId vector);

    /// An array or a struct from its parts.
    virtual void spell_aggregate(ir::TypeId type, ir::Operands parts);

    /// Sets `span` for what concerns the whole stage.
    void point_at_entry() {
        span = module.span(module[module[module.entry_points.front().function].body].first);
    }

    ir::Module& module;
    Arena& arena;
    diag::Diagnostics& diagnostics;
    Grammar grammar;
    Output out;
    Names names;
    const Plan* plan = nullptr;                  ///< Null unless functions are being written.
    Span span;                                   ///< Of what is being written, for errors.
    std::span<std::string_view> function_names;  ///< By function.

protected:
    ~Context() = default;
};

}  // namespace sheen::write::text
