#pragma once

#include "write/text/context.h"
#include "write/text/options.h"

namespace sheen::write {

/// Appends the module to the text as WGSL. The module is rewritten on the way. What the
/// language cannot express gets an error. The result lives in the job's arena.
text::Resources write_wgsl(const text::Job& job, const text::Options& options);

}  // namespace sheen::write
