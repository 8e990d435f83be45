#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "ir/builder.h"
#include "ir/module.h"
#include "lift/lift.h"
#include "spirv/binary/indexed_module.h"

// What the parts of the lifter share.

namespace sheen::lift {

using spirv::ResultId;

/// A block's place in its function.
using LabelId = Id<struct LabelTag>;

/// What is known of an instruction's result before or beside its meaning.
struct Facts {
    uint16_t depth = 0;        ///< Of a type: how deep its parts nest.
    bool is_buffer = false;    ///< Of a struct: a variable in StorageBuffer storage holds it.
    bool is_output = false;    ///< Of a struct: an output holds it.
    bool is_left_out = false;  ///< Of a function or a global variable: it belongs to other entry points only.
};

struct WaitingDecoration {
    const spirv::AppliedDecoration* decoration = nullptr;
    ir::Operand target;
};

class Context {
public:
    Context(Arena& scratch, const spirv::IndexedModule& input, const LiftOptions& settings, ir::Module& target);

    /// What an id has become: none until it is bound.
    ir::TypeId type(ResultId id) const {
        return find<ir::TypeId>(id);
    }

    ir::ValueId value(ResultId id) const {
        return find<ir::ValueId>(id);
    }

    ir::FunctionId function(ResultId id) const {
        return find<ir::FunctionId>(id);
    }

    LabelId label(ResultId id) const {
        return find<LabelId>(id);
    }

    /// An id may be bound again, and later uses then get the new meaning.
    template <typename Tag>
    void bind(ResultId id, Id<Tag> meaning) {
        meanings_[view.definition(id).index] = meaning.index() + 1;
    }

    Facts& facts(ResultId id) const {
        return facts_[view.definition(id).index];
    }

    /// Where the module's line information puts an instruction.
    Span span_of(const spirv::Instruction& instruction) const {
        return spans.empty() ? Span() : spans[instruction.index];
    }

    /// Names what the IR cannot hold. The first such phrase is kept. Lifting should then end: ids may lack a meaning.
    template <typename... Arguments>
    void refuse(const char* format, const Arguments&... arguments) {
        if (!has_failed()) {
            result.unsupported = diag::format_text(arena, format, arguments...);
        }
    }

    /// `things` nest `depth` deep, and the IR holds `deepest`.
    void check_depth(uint32_t depth, uint32_t deepest, std::string_view things) {
        arena.note_depth(depth);
        if (depth > deepest) {
            refuse("{} more than {} deep", things, deepest);
        }
    }

    bool has_failed() const {
        return !result.unsupported.empty();
    }

    Arena& arena;  ///< Outlives the lifter, but is not the module's.
    const spirv::ModuleView& view;
    const LiftOptions& options;
    const spirv::Annotations& annotations;
    ir::Module& module;
    ir::Builder builder;
    std::span<Span> spans;  ///< By instruction. Empty if the module has no lines.
    std::vector<WaitingDecoration> waiting_decorations;
    std::vector<ir::Operand> operands;  ///< Room for those of the instruction that is being lifted.
    ir::ValueId workgroup_size;         ///< The constant that is the built-in, if it is not specialized.
    Lifted result;

private:
    template <typename Meaning>
    Meaning find(ResultId id) const {
        return Meaning(meanings_[view.definition(id).index] - 1);
    }

    std::span<uint32_t> meanings_;  ///< By instruction: an index plus one.
    std::span<Facts> facts_;
};

/// Lifts any instruction of a block but a label, a phi, a merge instruction, a branch or a switch, at the builder's
/// place and with its span, and binds its result. That takes in calls, the terminators that leave the function, lines
/// (which make nothing) and variables (which go to `builder.function`'s). It may make several instructions, and no
/// region. Its operands must be bound. It does nothing once the context has failed.
void lift_leaf(Context& context, const spirv::Instruction& instruction);

/// Gives `value` the name and the decorations of `id`. `lift_leaf` does this itself; a phi needs it.
void annotate(Context& context, ResultId id, ir::ValueId value);

/// Fills the body of `builder.function`, at whose end the builder stands. Its `Parameter`s are there and bound, as are
/// all globals and functions.
void lift_function_body(Context& context, const spirv::FunctionView& function);

}  // namespace sheen::lift
