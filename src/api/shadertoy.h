#pragma once

#include "front/front_end.h"
#include "ir/module.h"
#include "sheen/options.h"

namespace sheen::api {

/// Makes the source a fragment shader of ESSL 3.00 with Shadertoy's uniforms, and a `main` that calls its `mainImage`.
void describe_shadertoy(Arena& arena, const CompileOptions& options, front::SourceJob& job);

/// Puts `main` after a source whose `mainImage` is a macro or has other qualifiers. The job must be complete.
void fit_main_image(Arena& arena, const CompileOptions& options, front::SourceJob& job);

/// Leaves on the entry point's list only the uniforms that the source reads. An effect declares just those.
void unlist_unread_uniforms(ir::Module& module);

/// Reads the height of the target from `iResolution`, where a pass has added a uniform for it.
void take_height_from_resolution(ir::Module& module);

/// Takes `min(iFrame, 0)` for zero. It is there to keep a loop from being unrolled, and an effect needs the constant.
void fold_hidden_zeros(ir::Module& module);

}  // namespace sheen::api
