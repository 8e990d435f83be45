#include "passes/legalize/counter_bounds.h"

#include "passes/analysis/counted_loops.h"
#include "passes/analysis/walk.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

/// The sum of two numbers below this cannot overflow.
constexpr uint64_t small_limit = 1U << 30U;

OptionalNumber small_constant(const ir::Module& module, ValueId value) {
    const bool is_small = module[value].opcode == Native::Constant && bit_width(module.type_of(value).scalar) == 32 &&
                          module.scalar(value).bits < small_limit;
    return is_small ? static_cast<uint32_t>(module.scalar(value).bits) : OptionalNumber();
}

OptionalNumber bound_of(const ir::Module& module, const CountedLoop& loop) {
    if (!loop || !loop.step || module[loop.counter].block == module.globals) {
        return {};
    }
    const ir::Instruction& step = module[loop.step];
    const ir::Instruction& test = module[loop.test];
    const bool is_inclusive = test.opcode == Op::SLessThanEqual || test.opcode == Op::ULessThanEqual;
    const bool is_exclusive = test.opcode == Op::SLessThan || test.opcode == Op::ULessThan;
    const bool counts_up = step.opcode == Op::IAdd && small_constant(module, step.operands[1].value());
    const OptionalNumber limit = small_constant(module, test.operands[1].value());
    if (!counts_up || !limit || !small_constant(module, loop.start) || (!is_inclusive && !is_exclusive)) {
        return {};
    }
    return *limit + (is_inclusive ? 1 : 0);
}

}  // namespace

std::span<const OptionalNumber> find_counter_bounds(ir::Module& module) {
    const std::span<OptionalNumber> bounds = module.arena.make_array<OptionalNumber>(module.value_count());
    for (uint32_t index = 0; index < bounds.size(); ++index) {
        const ir::Instruction& region = module[ValueId(index)];
        if (region.opcode != Native::Loop || !region.block) {
            continue;
        }
        const CountedLoop loop = find_counted_loop(module, ValueId(index));
        if (const OptionalNumber bound = bound_of(module, loop)) {
            walk(module, region.operands[ir::LoopBody].block(), [&](ValueId id) {
                if (module[id].opcode == Op::Load && module[id].operands[0].value() == loop.counter) {
                    bounds[id.index()] = bound;
                }
            });
        }
    }
    return bounds;
}

}  // namespace sheen::passes
