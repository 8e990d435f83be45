#include "spirv/reflect/usage.h"

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::reflect {

Usage::Usage(Context& context, Outline& outline, Flow& flow)
    : context_(context),
      outline_(outline),
      by_function_(context.scratch.make_array<std::span<const VariableUse>>(outline.functions().size())),
      positions_(context.scratch.make_array<uint32_t>(context.module.instructions().size())) {
    find_callbacks();
    struct MentionRange {
        size_t first = 0;
        size_t count = 0;
        bool is_added = false;
    };
    const auto ranges = context.scratch.make_array<MentionRange>(by_function_.size());
    for (const EntryPointView& entry_point : outline.entry_points()) {
        for (const FunctionView* function : reachable_from(entry_point)) {
            if (!ranges[function->index].is_added) {
                const size_t first = flow.mentions().size();
                flow.add(*function);
                ranges[function->index] = {first, flow.mentions().size() - first, true};
            }
        }
    }
    flow.solve();
    for (size_t index = 0; index < ranges.size(); ++index) {
        clear();
        for (const Flow::Mention& mention : flow.mentions().subspan(ranges[index].first, ranges[index].count)) {
            const Instruction& value = context.module.instructions()[mention.value];
            if (is_variable(value.op) && storage_class_of(value) != StorageClass::Function) {
                add({&value, mention.access});
            }
        }
        by_function_[index] = context.scratch.copy(gathered_.span());
    }
}

void Usage::find_callbacks() {
    for (const Op op :
         {Op::CooperativeMatrixPerElementOpNV, Op::CooperativeMatrixReduceNV, Op::CooperativeMatrixLoadTensorNV}) {
        for (const Instruction& instruction : context_.module.all(op)) {
            // A load that has no decoding function ends in a view, or in a mask of zero.
            const size_t at = op == Op::CooperativeMatrixPerElementOpNV ? 4 : instruction.word_count - 1;
            const FunctionView* caller = outline_.function_around(instruction);
            if (caller == nullptr) {
                continue;
            }
            if (callbacks_.empty()) {
                callbacks_ = context_.scratch.make_array<FunctionList>(by_function_.size());
            }
            callbacks_[caller->index].push_back(context_.scratch, outline_.find_function(instruction.word(at)));
        }
    }
}

/// Goes on with the walk that has met `called`.
std::span<const FunctionView* const> Usage::add_callbacks(std::span<const FunctionView* const> called) {
    const auto append = [this](std::span<const FunctionView* const> functions) {
        for (const FunctionView* function : functions) {
            reached_.push_back(context_.scratch, function);
        }
    };
    reached_.truncate(0);
    append(called);
    uint32_t next = 0;
    while (next < reached_.size()) {
        const FunctionList& callbacks = callbacks_[reached_[next]->index];
        ++next;
        context_.spend(callbacks.size());
        for (const FunctionView* callback : callbacks) {
            append(outline_.extend_walk(callback));
        }
    }
    return reached_.span();
}

std::span<const FunctionView* const> Usage::reachable_from(const EntryPointView& entry_point) {
    if (entry_point.function == nullptr || context_.has_failed()) {
        return {};
    }
    const std::span<const FunctionView* const> called = outline_.reachable_from(*entry_point.function);
    const std::span<const FunctionView* const> functions = callbacks_.empty() ? called : add_callbacks(called);
    for (const FunctionView* function : functions) {
        context_.spend(1 + function->callees.size() + by_function_[function->index].size());
    }
    return functions;
}

std::span<const VariableUse> Usage::gather(const EntryPointView& entry_point) {
    clear();
    for (const FunctionView* function : reachable_from(entry_point)) {
        for (const VariableUse& use : by_function_[function->index]) {
            add(use);
        }
    }
    return gathered_.span();
}

AccessBits Usage::access_to(const Instruction& variable) const {
    const uint32_t position = positions_[variable.index];
    return position == 0 ? 0 : gathered_[position - 1].access;
}

void Usage::clear() {
    for (const VariableUse& use : gathered_) {
        positions_[use.variable->index] = 0;
    }
    gathered_.truncate(0);
}

void Usage::add(const VariableUse& use) {
    uint32_t& position = positions_[use.variable->index];
    if (position == 0) {
        gathered_.push_back(context_.scratch, use);
        position = gathered_.size();
    }
    gathered_[position - 1].access |= use.access;
}

}  // namespace sheen::spirv::reflect
