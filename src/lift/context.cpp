#include "lift/context.h"

namespace sheen::lift {

Context::Context(Arena& scratch, const spirv::IndexedModule& input, const LiftOptions& settings, ir::Module& target)
    : arena(scratch),
      view(input.view),
      options(settings),
      annotations(input.annotations),
      module(target),
      builder(target),
      meanings_(scratch.make_array<uint32_t>(view.instructions().size())),
      facts_(scratch.make_array<Facts>(view.instructions().size())) {}

}  // namespace sheen::lift
