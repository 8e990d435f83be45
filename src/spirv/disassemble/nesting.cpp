#include "spirv/disassemble/nesting.h"

#include <algorithm>
#include <utility>

#include "base/arena_vector.h"
#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv {
namespace {

/// Keeps the text linear in the size of the module.
constexpr uint32_t deepest = 2048;

/// Walks over each function's blocks, depth first. A block's depth comes from the first block that names it.
class Nesting {
public:
    Nesting(Arena& arena, const ModuleView& module)
        : arena_(arena),
          module_(module),
          depths_(arena.make_array<uint16_t>(module.instructions().size())),
          states_(arena.make_array<State>(module.instructions().size())) {}

    std::span<const uint16_t> find() {
        const Instruction* label = nullptr;
        bool is_entry = false;
        for (const Instruction& instruction : module_.instructions()) {
            if (instruction.op == Op::Function || instruction.op == Op::FunctionEnd) {
                is_entry = instruction.op == Op::Function;
                label = nullptr;
            } else if (instruction.op == Op::Label) {
                label = &instruction;
                if (std::exchange(is_entry, false)) {
                    walk_from(instruction);
                }
            } else if (label != nullptr) {
                depths_[instruction.index] = static_cast<uint16_t>(depths_[label->index] + 1);
            }
        }
        return depths_;
    }

private:
    enum class State : uint8_t { Unseen, Placed, Visited };

    void walk_from(const Instruction& entry) {
        reach(entry.result, 0);
        while (!pending_.empty()) {
            const uint32_t label = pending_.back();
            pending_.pop_back();
            if (std::exchange(states_[label], State::Visited) != State::Visited) {
                visit(label);
            }
        }
    }

    void visit(uint32_t label) {
        const std::span<const Instruction> instructions = module_.instructions();
        size_t last = label;
        while (last + 1 < instructions.size() && !is_terminator(instructions[last].op) &&
               instructions[last + 1].op != Op::Label) {
            ++last;
        }
        if (last == label) {
            return;
        }
        const uint32_t depth = depths_[label];
        const Instruction& merge = instructions[last - 1];
        if (merge.op == Op::SelectionMerge || merge.op == Op::LoopMerge) {
            reach(merge.word(1), depth);
        }
        if (merge.op == Op::LoopMerge) {
            reach(merge.word(2), depth + 1);
        }
        const bool opens_body = merge.op == Op::LoopMerge || instructions[last].op != Op::Branch;
        reach_targets(instructions[last], opens_body ? depth + 2 : depth);
    }

    void reach_targets(const Instruction& branch, uint32_t depth) {
        if (branch.op != Op::Branch && branch.op != Op::BranchConditional && branch.op != Op::Switch) {
            return;
        }
        for (const OperandPlace& place : branch.operands()) {
            if (place.uses_id()) {
                reach(branch.word(place.offset), depth);
            }
        }
    }

    void reach(ResultId id, uint32_t depth) {
        const Instruction& label = module_.definition(id);
        if (label.op != Op::Label) {
            return;
        }
        if (states_[label.index] == State::Unseen) {
            states_[label.index] = State::Placed;
            depths_[label.index] = static_cast<uint16_t>(std::min(depth, deepest));
        }
        pending_.push_back(arena_, label.index);
    }

    Arena& arena_;
    const ModuleView& module_;
    std::span<uint16_t> depths_;
    std::span<State> states_;
    ArenaVector<uint32_t> pending_;
};

}  // namespace

std::span<const uint16_t> find_nesting(Arena& arena, const ModuleView& module) {
    return Nesting(arena, module).find();
}

}  // namespace sheen::spirv
