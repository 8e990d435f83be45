#pragma once

#include "front/front_end.h"
#include "sheen/compiler.h"

namespace sheen::api {

enum class Purpose : uint8_t { Check, Generate };

/// The front end's form of valid options. It points into `source`, `options` and `arena`.
front::SourceJob make_source_job(Arena& arena, const Source& source, const CompileOptions& options, Purpose purpose,
                                 front::Includer* includer);

std::span<const front::BindingShift> to_shifts(Arena& arena, const std::vector<BindingShift>& shifts);

}  // namespace sheen::api
