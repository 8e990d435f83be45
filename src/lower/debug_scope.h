#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// While it lives, new instructions belong to a new scope of the source. Without debug information it does nothing.
class DebugScope {
public:
    DebugScope(Context& context, Span span) : context_(context), outer_(context.scope) {
        if (context.keeps_scopes) {
            open(span);
        }
    }

    DebugScope(const DebugScope&) = delete;
    DebugScope& operator=(const DebugScope&) = delete;

    ~DebugScope() {
        if (context_.keeps_scopes) {
            switch_to(outer_);
        }
    }

private:
    void open(Span span);
    void switch_to(ir::ScopeId scope);

    Context& context_;
    ir::ScopeId outer_;
};

/// Records the current scope as the current function's, and the parameters, which must have been bound.
void describe_function(Context& context);

}  // namespace sheen::lower
