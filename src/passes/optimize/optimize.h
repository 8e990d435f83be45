#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ir/module.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

enum class Pass : uint8_t {
#define SHEEN_PASS(enumerator, name, function) enumerator,
#include "passes/optimize/passes.def"
#undef SHEEN_PASS
};

std::optional<Pass> find_pass(std::string_view name);

/// Every name that `find_pass` knows, with commas between them.
std::string list_passes();

/// Which passes run, and what is shown of their work.
struct Schedule {
    std::optional<std::span<const Pass>> only;  ///< These run once each, in place of the usual order.
    std::optional<Pass> print_after;
    std::string* printed = nullptr;  ///< Gains the IR after each run of `print_after`.
};

/// Leaves a module without aliases in its functions.
void optimize(ir::Module& module, OptimizeContext& context, const Schedule& schedule = {});

}  // namespace sheen::passes
