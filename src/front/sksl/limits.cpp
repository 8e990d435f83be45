// Skia's limits on a whole program.

#include <algorithm>

#include "base/sort.h"
#include "front/sksl/declarations.h"
#include "front/sksl/statements.h"

namespace sheen::front::sksl {
namespace {

constexpr diag::Error globals_too_large{
    "sksl-globals-too-large", "with '{}', the uniforms and globals pass a runtime effect's limit of {} components"};
constexpr diag::Error calls_too_deep{"sksl-calls-too-deep",
                                     "this call of '{}' is past SkSL's limit of {} nested calls"};

constexpr uint32_t most_call_levels = 50;

void check_globals(Context& context) {
    uint64_t components = 0;
    for (const Variable* variable : context.unit.globals) {
        // What is built in has no place in the source.
        components += variable->type->is_opaque() || !variable->name.span ? 0 : scalar_count(variable->type);
        if (components >= component_limit) {
            context.report(globals_too_large, variable->name.span, variable->name.text, component_limit - 1);
            return;
        }
    }
}

/// Skia follows the calls of each function in the order of definition, and enters no function twice. So only a chain
/// of calls to functions that are defined later can be too deep.
class CallDepthChecker {
public:
    explicit CallDepthChecker(Context& context)
        : context_(context), is_seen_(context.arena.make_array<bool>(context.unit.functions.size())) {}

    bool check(const CallSite& call, uint32_t level) {
        const Function& function = *call.callee;
        if (level > most_call_levels) {
            context_.report(calls_too_deep, call.span, function.name.text, most_call_levels)
                .note({}, "only calls of functions that are defined further down count");
            return false;
        }
        if (is_seen_[function.index]) {
            return true;
        }
        is_seen_[function.index] = true;
        const std::span<const CallSite> calls = function.calls.span();
        return std::all_of(calls.begin(), calls.end(), [&](const CallSite& inner) { return check(inner, level + 1); });
    }

private:
    Context& context_;
    std::span<bool> is_seen_;
};

void check_call_depth(Context& context) {
    if (context.unit.functions.size() <= most_call_levels) {
        return;
    }
    ArenaVector<Function*> defined;
    for (Function* function : context.unit.functions) {
        if (function->body != nullptr) {
            defined.push_back(context.arena, function);
        }
    }
    sort(defined,
         [](const Function* left, const Function* right) { return left->body->span.begin < right->body->span.begin; });
    CallDepthChecker checker(context);
    for (Function* function : defined) {
        if (!checker.check({function, function->name.span}, 1)) {
            return;
        }
    }
}

}  // namespace

void check_program_limits(Context& context) {
    if (context.diagnostics.has_errors()) {
        return;
    }
    if (context.language.is_runtime_effect()) {
        check_globals(context);
    }
    check_call_depth(context);
}

}  // namespace sheen::front::sksl
