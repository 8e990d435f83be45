#pragma once

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "front/front_end.h"
#include "sheen/compiler.h"

namespace sheen::api {

/// Whether the options or the name's ending make `source` an SkSL program.
bool is_sksl(const Source& source, const CompileOptions& options);

bool is_runtime_effect(const Source& source, const CompileOptions& options);

/// Refuses options that are only for GLSL where `source` is SkSL, and the other way round.
bool validate_sksl_options(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics);

/// Refuses to preprocess SkSL.
bool validate_preprocessing(const Source& source, const CompileOptions& options, diag::Diagnostics& diagnostics);

/// Gives `job` the language and the host constants of an SkSL program.
void describe_sksl(Arena& arena, const Source& source, const CompileOptions& options, front::SourceJob& job);

}  // namespace sheen::api
