#include "lower/debug_scope.h"

namespace sheen::lower {

void DebugScope::open(Span span) {
    std::vector<ir::Scope>& scopes = context_.module.debug.scopes;
    scopes.push_back({outer_, span});
    // The destructor adds a run too, and must not need memory for it.
    std::vector<ir::ScopeRun>& runs = context_.module.debug.runs;
    if (runs.capacity() < 2 * scopes.size()) {
        runs.reserve(4 * scopes.size());
    }
    switch_to(ir::ScopeId(static_cast<uint32_t>(scopes.size() - 1)));
}

void DebugScope::switch_to(ir::ScopeId scope) {
    context_.module.debug.runs.push_back({ir::ValueId(context_.module.value_count()), scope});
    context_.scope = scope;
}

void describe_function(Context& context) {
    if (!context.keeps_scopes) {
        return;
    }
    std::vector<ir::FunctionDebugInfo>& functions = context.module.debug.functions;
    functions.resize(context.module.function_count());
    ir::FunctionDebugInfo& function = functions[context.builder.function.index()];
    function.scope = context.scope;
    for (const front::Variable* parameter : context.function->parameters) {
        function.parameters.push_back(context.variables[parameter->index]);
    }
}

}  // namespace sheen::lower
