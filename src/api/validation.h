#pragma once

#include <string_view>

#include "diag/diagnostics.h"
#include "sheen/compiler.h"

// What a call refuses before it reads a source.

namespace sheen::api {

bool is_identifier(std::string_view text);

/// Reports the first option that is malformed, and returns whether there is none.
bool validate_options(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics);

/// Reports a source that is not for the front end at all, and returns whether this one is.
bool validate_source(const Source& source, diag::Diagnostics& diagnostics);

}  // namespace sheen::api
