#include "api/growth_limit.h"

#include <algorithm>

#include "api/safety_limits.h"

namespace sheen::api {
namespace {

constexpr diag::Error growth_limit{
    "growth-limit", "rewriting the shader takes more than {} bytes beyond {} times its size, which is the limit '{}'"};

/// So that a shader is not refused only for being long.
constexpr uint64_t free_factor = 16;

}  // namespace

void limit_growth(std::span<ir::Module* const> modules, const CompileOptions& options, diag::Diagnostics& diagnostics,
                  const std::function<void()>& rewrite) {
    const uint32_t allowed = to_safety_limits(options.safety_limits).growth_bytes;
    for (ir::Module* module : modules) {
        const uint64_t size = module->arena.size() + uint64_t{module->value_count()} * sizeof(ir::Instruction);
        module->arena.set_limit(std::min<uint64_t>(free_factor * size + allowed, Arena::no_limit));
    }
    // After any other exception, the modules are dropped with their workspace.
    try {
        rewrite();
    } catch (const Arena::Full&) {
        diagnostics.report(growth_limit, {}, allowed, free_factor, "growth_bytes");
    }
    for (ir::Module* module : modules) {
        module->arena.set_limit(Arena::no_limit);
    }
}

bool is_about_growth(const diag::Record& record) {
    return record.name == growth_limit.name;
}

}  // namespace sheen::api
