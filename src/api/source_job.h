#pragma once

#include <string_view>

#include "front/front_end.h"
#include "sheen/compiler.h"

namespace sheen::api {

bool is_identifier(std::string_view text);

enum class Purpose : uint8_t { Check, Generate };

/// Reports the first option that is malformed, and returns whether there is none.
bool validate_options(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics);

/// Reports a source that is not for the front end at all, and returns whether this one is.
bool validate_source(const Source& source, diag::Diagnostics& diagnostics);

/// The front end's form of valid options. It points into `source`, `options` and `arena`.
front::SourceJob make_source_job(Arena& arena, const Source& source, const CompileOptions& options, Purpose purpose,
                                 front::Includer* includer);

}  // namespace sheen::api
