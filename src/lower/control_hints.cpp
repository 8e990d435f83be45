#include "lower/control_hints.h"
#include "spirv/grammar/mask.h"

#include <cstdint>

namespace sheen::lower {
namespace {

using front::ControlHint;
using front::LoopAttributes;
using spirv::LoopControl;

struct NumberRow {
    uint32_t LoopAttributes::*number;
    LoopControl bit;
};

/// By rising bit, which is the order of the parameters.
constexpr NumberRow number_rows[] = {
    {&LoopAttributes::dependency_length, LoopControl::DependencyLength},
    {&LoopAttributes::min_iterations, LoopControl::MinIterations},
    {&LoopAttributes::max_iterations, LoopControl::MaxIterations},
    {&LoopAttributes::iteration_multiple, LoopControl::IterationMultiple},
    {&LoopAttributes::peel_count, LoopControl::PeelCount},
    {&LoopAttributes::partial_count, LoopControl::PartialCount},
};

/// Attributes are hints, so those that SPIR-V cannot combine, or that its version lacks, are left out.
LoopAttributes expressible(const front::LoopStatement& loop, uint32_t version) {
    LoopAttributes kept = version >= 0x10100 ? *loop.attributes : LoopAttributes();
    if (version < 0x10400) {
        kept = {.has_no_dependencies = kept.has_no_dependencies, .dependency_length = kept.dependency_length};
    }
    if (kept.has_no_dependencies) {
        kept.dependency_length = 0;
    }
    if (loop.hint == ControlHint::Keep) {
        kept.peel_count = 0;
        kept.partial_count = 0;
    }
    return kept;
}

}  // namespace

ir::Flags selection_flags(ControlHint hint) {
    if (hint == ControlHint::None) {
        return {};
    }
    return {hint == ControlHint::Remove ? ir::Flag::Flatten : ir::Flag::DontFlatten};
}

void add_loop_control(const Context& context, const front::LoopStatement& loop, StackedOperands& operands) {
    if (loop.attributes == nullptr) {
        return;
    }
    const LoopAttributes attributes = expressible(loop, context.unit.language.spirv_version);
    LoopControl mask = attributes.has_no_dependencies ? LoopControl::DependencyInfinite : LoopControl::None;
    if (loop.hint != ControlHint::None) {
        mask |= loop.hint == ControlHint::Remove ? LoopControl::Unroll : LoopControl::DontUnroll;
    }
    for (const NumberRow& row : number_rows) {
        mask |= attributes.*row.number != 0 ? row.bit : LoopControl::None;
    }
    operands.add(ir::literal(mask));
    for (const NumberRow& row : number_rows) {
        if (attributes.*row.number != 0) {
            operands.add(ir::literal(attributes.*row.number));
        }
    }
}

}  // namespace sheen::lower
