#include "spirv/binary/outline.h"

#include <algorithm>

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
    for (FunctionView& function : functions_) {
        find_callees(function);
    }
    find_entry_points();
}

void Outline::find_functions() {
    const auto is_start = [](const Instruction& instruction) {
        return instruction.op == Op::Function;
    };
    const auto is_bound = [](const Instruction& instruction) {
        return instruction.op == Op::Function || instruction.op == Op::FunctionEnd;
    };
    const std::span<const Instruction> all = module_.instructions();
    for (auto first = std::find_if(all.begin(), all.end(), is_start); first != all.end();) {
        auto after = std::find_if(first + 1, all.end(), is_bound);
        if (after != all.end() && after->op == Op::FunctionEnd) {
            ++after;
        }
        functions_.push_back(arena_, {.instructions = {first, after}, .index = functions_.size()});
        first = std::find_if(after, all.end(), is_start);
    }
}

void Outline::find_callees(FunctionView& function) {
    ++walk_;
    for (const Instruction& instruction : function.instructions) {
        const FunctionView* callee = instruction.op == Op::FunctionCall ? find_function(instruction.word(3)) : nullptr;
        if (callee != nullptr && visit(*callee)) {
            function.callees.push_back(arena_, callee);
        }
    }
}

void Outline::find_entry_points() {
    const auto modes = arena_.make_array<ArenaVector<const Instruction*>>(functions_.size());
    for (const Instruction& instruction : module_.instructions()) {
        if (instruction.op == Op::Function) {
            break;
        }
        if (instruction.op == Op::EntryPoint) {
            const EntryPointView entry_point = {
                .declaration = &instruction,
                .function = find_function(instruction.word(2)),
                .model = instruction.word_as<ExecutionModel>(1),
                .name = instruction.text(3),
                .interface_ids = instruction.words_from(instruction.word_after_text(3)),
            };
            entry_points_.push_back(arena_, entry_point);
        } else if (instruction.op == Op::ExecutionMode || instruction.op == Op::ExecutionModeId) {
            if (const FunctionView* function = find_function(instruction.word(1))) {
                modes[function->index].push_back(arena_, &instruction);
            }
        }
    }
    for (EntryPointView& entry_point : entry_points_) {
        if (entry_point.function != nullptr) {
            entry_point.modes = modes[entry_point.function->index].span();
        }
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

std::span<const FunctionView* const> Outline::reachable_from(const FunctionView& start) {
    ++walk_;
    visit(start);
    reached_.truncate(0);
    reached_.push_back(arena_, &start);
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
