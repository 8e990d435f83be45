#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// A list of operands on top of `Context::operands`. Only the latest list that is alive may grow.
class StackedOperands {
public:
    explicit StackedOperands(Context& context) : context_(context), first_(context.operands.size()) {}
    StackedOperands(const StackedOperands&) = delete;
    StackedOperands& operator=(const StackedOperands&) = delete;

    ~StackedOperands() {
        context_.operands.truncate(first_);
    }

    void add(ir::Operand operand) {
        context_.operands.push_back(context_.arena, operand);
    }

    ir::Operands view() const {
        return context_.operands.span().subspan(first_);
    }

private:
    Context& context_;
    uint32_t first_;
};

}  // namespace sheen::lower
