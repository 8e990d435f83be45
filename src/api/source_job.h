#pragma once

#include "front/front_end.h"
#include "sheen/compiler.h"

namespace sheen::api {

enum class Purpose : uint8_t { Check, Generate };

/// The front end's form of valid options. It points into `source`, `options` and `arena`.
front::SourceJob make_source_job(Arena& arena, const Source& source, const CompileOptions& options, Purpose purpose,
                                 front::Includer* includer);

}  // namespace sheen::api
