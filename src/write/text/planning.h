#pragma once

#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "passes/analysis/walk.h"
#include "write/text/plan.h"

// What the two halves of making a `Plan` share.

namespace sheen::write::text {

/// Who can change what a pointer points to.
enum class Memory : uint8_t {
    Unknown,  ///< Not yet worked out.
    ReadOnly,
    Local,     ///< This call of the function.
    Global,    ///< This invocation.
    Shared,    ///< Others too, and through other variables.
    Volatile,  ///< The same, and reading it counts as writing.
};

/// The positions of the next read and the next write of a variable. Any that lies behind means that there is none.
struct Accesses {
    uint32_t read = 0;
    uint32_t write = 0;
};

/// Where and how a value would be written if it were written at its uses.
struct Demand {
    uint32_t deadline = 0;  ///< It would be evaluated as late as just before this position.
    ir::ValueId sink;       ///< The local variable or the temporary that its expression is assigned to.
    uint8_t depth = 0;
    uint8_t count = 0;             ///< How often: 0, 1, or 2 for more.
    bool is_elsewhere = false;     ///< In another block.
    bool is_guarded = false;       ///< Perhaps not at all, so it must neither write nor be convergent.
    bool is_beside_reads = false;  ///< In no sure order with reads that follow it, so it must not write.
    bool is_index = false;

    bool is_single() const {
        return count == 1 && !is_elsewhere;
    }
};

struct Facts {
    uint32_t position = 0;  ///< Rises through the text of all functions, from 1.
    Memory memory = Memory::Unknown;
    bool is_counter = false;    ///< Of the variable of a counted loop.
    bool has_continue = false;  ///< Of a loop.
    bool is_needless = false;   ///< Of a store that copies a parameter which stands for the variable.
    /// If the value is made of constants and counters, and is small: how many operations that takes.
    uint8_t index_weight = 0;
    uint32_t reference_count = 0;  ///< Of a local variable.
    uint32_t write_count = 0;
    Accesses accesses;
    Demand demand;
    ir::ValueId user;  ///< The first.
};

/// What an instruction does, apart from what it does through its pointers.
struct Behavior {
    bool reads_globals = false;
    bool writes_globals = false;
    bool is_convergent = false;
};

struct Planning {
    const ir::Module& module;
    Arena& arena;
    Grammar grammar;
    Plan& plan;
    std::span<const uint32_t> uses;
    std::span<Facts> facts;
    uint32_t last_position = 0;
    ArenaVector<ir::ValueId> misfits = {};  ///< The loops that have a `continue`, and a step that no header can hold.
};

/// Goes forward: numbers the instructions, finds where variables are declared, and sums up what the function does.
/// Its callees must have been surveyed.
void survey(Planning& planning, ir::FunctionId function);

/// Goes backward, and gives each instruction its role.
void schedule(Planning& planning, ir::FunctionId function);

/// `root` is what `passes::root_of` gives.
Memory memory_of(Planning& planning, ir::ValueId root);

Behavior behavior_of(const Planning& planning, ir::ValueId id);

/// Calls `visit(root, memory, is_read, is_written)` for each pointer through which an instruction reaches memory that
/// can change.
template <typename Visit>
void visit_accesses(Planning& planning, ir::ValueId id, const Visit& visit) {
    const ir::Module& module = planning.module;
    const ir::Instruction& instruction = module[id];
    const auto access = [&](ir::Operand pointer, bool is_read, bool is_written) {
        if (!pointer.is_value() || module.type_of(pointer.value()).kind != ir::TypeKind::Pointer) {
            return;
        }
        const ir::ValueId root = passes::root_of(module, pointer.value());
        const Memory memory = memory_of(planning, root);
        if (memory != Memory::ReadOnly) {
            visit(root, memory, is_read, is_written || memory == Memory::Volatile);
        }
    };
    const ir::Opcode opcode = instruction.opcode;
    if (opcode == spirv::Op::Load || opcode == spirv::Op::Store || opcode == ir::Native::StoreSwizzle) {
        access(instruction.operands[0], opcode == spirv::Op::Load, opcode != spirv::Op::Load);
    } else if (opcode == ir::Native::Call) {
        ir::ValueId parameter = module[module[instruction.operands[0].function()].body].first;
        for (const ir::Operand& argument : instruction.operands.subspan(1)) {
            access(argument, true, planning.plan[parameter].is_written);
            parameter = module[parameter].next;
        }
    } else if (!passes::is_access_chain(opcode) && opcode != spirv::Op::ArrayLength &&
               opcode != spirv::Op::ImageTexelPointer && opcode.as_native() == ir::Native::None) {
        const ir::Effects effects = ir::effects_of(opcode);
        for (const ir::Operand& operand : instruction.operands) {
            access(operand, true, effects.has(ir::Effect::Writes) || !effects.has(ir::Effect::Reads));
        }
    } else if (opcode == ir::Native::Inline || opcode == ir::Native::InlineExtended) {
        for (const ir::Operand& operand : instruction.operands) {
            access(operand, true, true);
        }
    }
}

}  // namespace sheen::write::text
