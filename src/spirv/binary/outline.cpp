#include "spirv/binary/outline.h"

#include "base/sort.h"

#include <algorithm>
#include <utility>

namespace sheen::spirv {

const Instruction* EntryPointView::find_mode(ExecutionMode mode) const {
    for (const Instruction* instruction : modes) {
        if (instruction->word_as<ExecutionMode>(2) == mode) {
            return instruction;
        }
    }
    return nullptr;
}

Outline::Outline(Arena& arena, const ModuleView& module) : arena_(arena), module_(module) {
    find_functions();
    last_walk_ = arena.make_array<uint32_t>(functions_.size());
    find_callees();
    find_entry_points();
}

void Outline::find_functions() {
    const std::span<const Instruction> all = module_.instructions();
    InstructionsWith ends = module_.all(Op::FunctionEnd);
    for (InstructionsWith starts = module_.all(Op::Function); !starts.empty();) {
        const uint32_t first = (*starts).index;
        ++starts;
        while (!ends.empty() && (*ends).index < first) {
            ++ends;
        }
        const size_t next_start = starts.empty() ? all.size() : (*starts).index;
        const size_t after = ends.empty() ? next_start : std::min<size_t>(next_start, (*ends).index + 1);
        functions_.push_back(arena_, {.instructions = all.subspan(first, after - first), .index = functions_.size()});
    }
}

void Outline::find_callees() {
    const FunctionView* latest = nullptr;
    for (const Instruction& call : module_.all(Op::FunctionCall)) {
        const FunctionView* caller = function_around(call);
        const FunctionView* callee = find_function(call.word(3));
        walk_ += caller != std::exchange(latest, caller) ? 1 : 0;
        if (caller != nullptr && callee != nullptr && visit(*callee)) {
            functions_[caller->index].callees.push_back(arena_, callee);
        }
    }
}

void Outline::find_entry_points() {
    const auto modes = arena_.make_array<ArenaVector<const Instruction*>>(functions_.size());
    for (const Op op : {Op::ExecutionMode, Op::ExecutionModeId}) {
        for (const Instruction& instruction : module_.all(op)) {
            if (const FunctionView* function = find_function(instruction.word(1))) {
                modes[function->index].push_back(arena_, &instruction);
            }
        }
    }
    for (ArenaVector<const Instruction*>& list : modes) {
        if (list.size() > 1) {
            sort(list);
        }
    }
    for (const Instruction& instruction : module_.all(Op::EntryPoint)) {
        const FunctionView* function = find_function(instruction.word(2));
        if (function != nullptr) {
            functions_[function->index].is_entry_point = true;
        }
        const EntryPointView entry_point = {
            .declaration = &instruction,
            .function = function,
            .model = instruction.word_as<ExecutionModel>(1),
            .name = instruction.text(3),
            .interface_ids = instruction.words_from(instruction.word_after_text(3)),
            .modes = function != nullptr ? modes[function->index].span() : std::span<const Instruction*>(),
        };
        entry_points_.push_back(arena_, entry_point);
    }
}

const FunctionView* Outline::function_around(const Instruction& instruction) const {
    const FunctionView* after = std::partition_point(
        functions_.begin(), functions_.end(),
        [&instruction](const FunctionView& function) { return function.declaration().index <= instruction.index; });
    if (!instruction || after == functions_.begin()) {
        return nullptr;
    }
    const FunctionView* function = after - 1;
    return instruction.index <= function->instructions.back().index ? function : nullptr;
}

const FunctionView* Outline::find_function(ResultId id) const {
    const Instruction& definition = module_.definition(id);
    return definition.op == Op::Function ? function_around(definition) : nullptr;
}

bool Outline::visit(const FunctionView& function) {
    const bool is_first = last_walk_[function.index] != walk_;
    last_walk_[function.index] = walk_;
    return is_first;
}

std::span<const FunctionView* const> Outline::extend_walk(const FunctionView* start) {
    reached_.truncate(0);
    if (start != nullptr && visit(*start)) {
        reached_.push_back(arena_, start);
    }
    for (uint32_t next = 0; next < reached_.size(); ++next) {
        for (const FunctionView* callee : reached_[next]->callees) {
            if (visit(*callee)) {
                reached_.push_back(arena_, callee);
            }
        }
    }
    return reached_.span();
}

}  // namespace sheen::spirv
