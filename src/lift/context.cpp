#include "lift/context.h"

namespace sheen::lift {

Context::Context(Arena& scratch, const spirv::ModuleView& input, const LiftOptions& settings, ir::Module& target)
    : arena(scratch),
      view(input),
      options(settings),
      annotations(scratch, input),
      module(target),
      builder(target),
      meanings_(scratch.make_array<uint32_t>(input.instructions().size())),
      facts_(scratch.make_array<Facts>(input.instructions().size())) {}

}  // namespace sheen::lift
