#pragma once

#include "write/text/context.h"
#include "write/text/options.h"

namespace sheen::write {

/// Appends a fragment shader to the text as a runtime effect of strict ES2. The module is rewritten on the way. What
/// the language cannot express gets an error. The result lives in the job's arena.
text::Resources write_sksl(const text::Job& job, const text::Options& options);

}  // namespace sheen::write
