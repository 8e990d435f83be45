#include "lift/context.h"

#include <algorithm>

namespace sheen::lift {

Context::Context(Arena& scratch, const spirv::IndexedModule& input, const LiftOptions& settings, ir::Module& target)
    : arena(scratch),
      view(input.view),
      options(settings),
      annotations(input.annotations),
      module(target),
      builder(target),
      dense_facts_(scratch.make_array<Facts>(std::min<size_t>(view.header().bound, view.words().size()))) {
    constexpr size_t usual_operand_count = 32;
    operands.reserve(usual_operand_count);
}

Facts& Context::sparse_facts(ResultId id) const {
    if (sparse_facts_.empty()) {
        sparse_facts_ = arena.make_array<Facts>(view.instructions().size());
    }
    return sparse_facts_[view.definition(id).index];
}

}  // namespace sheen::lift
