#pragma once

#include <string_view>

#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "sheen/result.h"

namespace sheen::api {

diag::Policy to_policy(const DiagnosticOptions& options);

/// Copies the diagnostics of a job into `result`, as values and as text. Those without a place are given to the file
/// `origin`, or to no file if that is empty.
void export_diagnostics(const diag::Diagnostics& diagnostics, const diag::Sources& sources, std::string_view origin,
                        const DiagnosticOptions& options, Result& result);

/// Adds the status and the diagnostics of one step of a job to those of the whole.
void append_result(const Result& step, Result& whole);

/// The same for a step that has only reported. If it has errors, its status is `failure`.
void append_diagnostics(const diag::Diagnostics& diagnostics, const diag::Sources& sources, std::string_view origin,
                        const DiagnosticOptions& options, Status failure, Result& whole);

}  // namespace sheen::api
