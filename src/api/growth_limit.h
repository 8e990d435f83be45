#pragma once

#include <functional>
#include <span>

#include "diag/diagnostics.h"
#include "ir/module.h"
#include "sheen/options.h"

// Rewriting can multiply a module: a copy of a struct becomes one for each of its numbers, and a constant whose parts
// are shared is spelled out in full. Nesting makes both exponential. One limit bounds all such growth. It is
// set on the module's arena, from where a writer takes it for its own memory and its text.

namespace sheen::api {

/// Runs `rewrite`, and ends it with an error if it takes one of the modules past the limit `growth_bytes`. They are
/// then half rewritten, and can only be cleared.
void limit_growth(std::span<ir::Module* const> modules, const CompileOptions& options, diag::Diagnostics& diagnostics,
                  const std::function<void()>& rewrite);

template <typename Rewrite>
void limit_growth(ir::Module& module, const CompileOptions& options, diag::Diagnostics& diagnostics,
                  const Rewrite& rewrite) {
    ir::Module* const modules[] = {&module};
    limit_growth(modules, options, diagnostics, std::cref(rewrite));
}

bool is_about_growth(const diag::Record& record);

}  // namespace sheen::api
