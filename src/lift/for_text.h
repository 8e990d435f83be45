#pragma once

#include "lift/context.h"

// What other compilers write, and lowering never does, so that the writers of text need not know it. These rewrite the
// finished IR of one entry point. Each may make the context fail.

namespace sheen::lift {

/// Whether it samples, fetches, gathers, reads or writes.
constexpr bool accesses_texels(spirv::Op op) {
    using enum spirv::Op;
    return (op >= ImageSampleImplicitLod && op <= ImageWrite) ||
           (op >= ImageSparseSampleImplicitLod && op <= ImageSparseDrefGather) || op == ImageSparseRead;
}

/// In SPIR-V the instruction says whether a lookup compares, and in text the sampler's type does.
void infer_shadow_samplers(Context& context);

/// Likewise for `SignExtend` and `ZeroExtend`. Returns whether there are integer texels, which may need converting.
bool infer_texel_signs(Context& context);

/// The stage decides how long an array of vertices is, so a whole one is loaded vertex by vertex. Loose built-ins of
/// several vertices move into `gl_in` and `gl_out`.
void gather_vertex_arrays(Context& context);

/// Runs all of them.
void fit_for_text(Context& context);

}  // namespace sheen::lift
