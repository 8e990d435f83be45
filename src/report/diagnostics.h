#pragma once

#include <span>

#include "report/tree.h"
#include "sheen/result.h"

namespace sheen::report {

Node describe_diagnostics(std::span<const Diagnostic> diagnostics);

/// A log of SARIF 2.1.0 with one run.
Node describe_as_sarif(std::span<const Diagnostic> diagnostics);

}  // namespace sheen::report
