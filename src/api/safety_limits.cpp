#include "api/safety_limits.h"

#include <algorithm>

#include "base/fixed_text.h"

namespace sheen::api {
namespace {

using front::SafetyLimits;

constexpr diag::Error unknown_safety_limit{"unknown-safety-limit", "there is no safety limit '{}'; use one of {}"};
constexpr diag::Error safety_limit_too_high{"safety-limit-too-high", "the safety limit '{}' can be at most {}"};

struct Row {
    FixedText<16> name;
    uint32_t SafetyLimits::*member;
    uint32_t highest;
};

/// A depth can only be lowered, so that no setting can make a call overflow its stack. Sizes stop short of where a
/// location or a count of bytes would overflow.
constexpr SafetyLimits defaults;
constexpr Row rows[] = {
    {"source_bytes", &SafetyLimits::source_bytes, 1U << 29U},
    {"expression_depth", &SafetyLimits::expression_depth, defaults.expression_depth},
    {"statement_depth", &SafetyLimits::statement_depth, defaults.statement_depth},
    {"type_depth", &SafetyLimits::type_depth, defaults.type_depth},
    {"type_components", &SafetyLimits::type_components, defaults.type_components},
    {"macro_depth", &SafetyLimits::macro_depth, defaults.macro_depth},
    {"expanded_tokens", &SafetyLimits::expanded_tokens, 32'000'000},
    {"include_depth", &SafetyLimits::include_depth, 4096},
    {"include_count", &SafetyLimits::include_count, 10'000'000},
    {"growth_bytes", &SafetyLimits::growth_bytes, 1U << 31U},
};

const Row* find_row(std::string_view name) {
    const Row* row = std::ranges::find_if(rows, [&](const Row& each) { return each.name.view() == name; });
    return row == std::end(rows) ? nullptr : row;
}

bool is_allowed(const SafetyLimit& limit) {
    const Row* row = find_row(limit.name);
    return row != nullptr && limit.value <= row->highest;
}

std::string list_names() {
    std::string names;
    for (const Row& row : rows) {
        names.append(names.empty() ? "" : ", ").append(row.name.view());
    }
    return names;
}

}  // namespace

bool validate_safety_limits(std::span<const SafetyLimit> limits, diag::Diagnostics& diagnostics) {
    const auto refused = std::ranges::find_if_not(limits, is_allowed);
    if (refused == limits.end()) {
        return true;
    }
    if (const Row* row = find_row(refused->name)) {
        diagnostics.report(safety_limit_too_high, {}, refused->name, row->highest);
    } else {
        diagnostics.report(unknown_safety_limit, {}, refused->name, list_names());
    }
    return false;
}

SafetyLimits to_safety_limits(std::span<const SafetyLimit> limits) {
    SafetyLimits result;
    for (const SafetyLimit& limit : limits) {
        result.*find_row(limit.name)->member = limit.value;
    }
    return result;
}

}  // namespace sheen::api
