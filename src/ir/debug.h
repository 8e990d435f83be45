#pragma once

#include <cstdint>
#include <vector>

#include "base/id.h"
#include "diag/span.h"
#include "ir/ids.h"

namespace sheen::ir {

using ScopeId = Id<struct ScopeTag>;

/// A function, or a block of the source that may declare variables.
struct Scope {
    ScopeId parent;  ///< None for a function.
    Span span;
};

/// The values from `first` on, up to the next such run, were made within `scope`.
struct ScopeRun {
    ValueId first;
    ScopeId scope;
};

/// What a debugger needs to know of a function beside its spans and names.
struct FunctionDebugInfo {
    ScopeId scope;
    /// For each parameter of the source, the variable that holds it, or else the `Parameter` itself.
    std::vector<ValueId> parameters;
};

/// Empty unless lowering was asked for it. Values that passes add later belong to the scope of what precedes them.
struct DebugInfo {
    std::vector<Scope> scopes;  ///< Parents first.
    std::vector<ScopeRun> runs;
    std::vector<FunctionDebugInfo> functions;  ///< By `FunctionId`.
};

}  // namespace sheen::ir
