#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/arena_vector.h"
#include "base/enum_set.h"
#include "passes/analysis/sieve_list.h"
#include "write/text/instruction_kinds.h"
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
struct NextAccesses {
    uint32_t read = 0;
    uint32_t write = 0;
};

/// One pointer through which an instruction reaches memory that can change.
struct Access {
    ir::ValueId root;
    Memory memory = Memory::Unknown;
    bool is_read = false;
    bool is_written = false;
};

/// How a value would be written at its uses.
enum class Manner : uint8_t {
    Wanted,       ///< At all.
    Repeated,     ///< More than once, or in another block.
    Guarded,      ///< Perhaps not at all, so it must neither write nor be convergent.
    BesideReads,  ///< In no sure order with reads that follow it, so it must not write.
    AsIndex,
};

using Manners = EnumSet<Manner, uint16_t>;

/// An id that is set before it matters. With it, `Facts` start as all zeros, which are the quickest to fill in.
constexpr ir::ValueId unset{0};

/// Where and how a value would be written if it were written at its uses.
struct Demand {
    uint32_t deadline = 0;       ///< It would be evaluated as late as just before this position.
    ir::ValueId sink = unset;    ///< The local variable or the temporary that its expression is assigned to.
    ir::ValueId target = unset;  ///< The pointer of the store that its expression is a part of.
    uint16_t depth = 0;
    Manners manners;

    bool is_wanted() const {
        return manners.has(Manner::Wanted);
    }

    /// Of a value that is wanted.
    bool is_single() const {
        return !manners.has(Manner::Repeated);
    }

    void set(Manner manner, bool holds) {
        manners = (manners - Manners{manner}) | (holds ? Manners{manner} : Manners());
    }
};

struct Facts {
    uint32_t position = 0;      ///< Rises through the text of all functions, from 1.
    uint32_t last_mention = 0;  ///< The position of the last instruction that may have used it as a pointer.
    uint32_t first_access = 0;  ///< Its part of `Planning::accesses`. A plain load or store gets one only if needed.
    uint32_t access_count = 0;
    Behavior behavior;
    /// If the value is made of constants and counters, and is small: how many operations that takes.
    uint16_t index_weight = 0;
    /// What is precise, and a load or a store with a pattern, is `Other`. What is built from numbers or spelled without
    /// effects counts as `Arithmetic`.
    InstructionKind kind = InstructionKind::Other;
    Memory memory = Memory::Unknown;
    uint8_t write_count = 0;  ///< Of a variable. It stops at two.
    bool is_chain = false;
    bool is_counter = false;    ///< Of the variable of a counted loop.
    bool has_continue = false;  ///< Of a loop.
    bool is_needless = false;   ///< Of a store that copies a parameter which stands for the variable.
    NextAccesses next;
    Demand demand;
    ir::ValueId user = unset;    ///< The first. The survey finds it only for local variables.
    ir::ValueId root = unset;    ///< Of an access chain, or of the pointer of a plain load or store.
    uint32_t written_count = 0;  ///< Of a chain, arithmetic or a part: how many of its first operands are written.

    /// Whether its place among other instructions cannot matter.
    bool is_quiet() const {
        return access_count == 0 && behavior.empty();
    }

    void count_write_if(bool is_written) {
        write_count = static_cast<uint8_t>(std::min(write_count + (is_written ? 1 : 0), 2));
    }
};

struct Planning {
    const ir::Module& module;
    Arena& arena;
    Grammar grammar;
    Plan& plan;
    std::span<Facts> facts;
    std::span<uint32_t> scope_ends;  ///< By block: the last position at which its declarations are in scope.
    passes::SieveList globals;       ///< For the `FunctionPlan` of the function that is being surveyed.
    ir::FunctionId function = {};    ///< The one that is being planned.
    uint32_t last_position = 0;
    std::span<uint32_t> use_counts = {};  ///< By value: see `use_count`.
    ir::FunctionId counted_function = {};
    ArenaVector<Access> accesses = {};
    ArenaVector<ir::ValueId> misfits = {};  ///< The loops that have a `continue`, and a step that no header can hold.

    /// As `passes::root_of`, for a pointer that has been surveyed.
    ir::ValueId root_of(ir::ValueId pointer) const {
        const Facts& known = facts[pointer.index()];
        const ir::ValueId roots[] = {pointer, known.root};
        return roots[known.is_chain ? 1 : 0];
    }

    std::span<const Access> accesses_of(const Facts& instruction) const {
        return {accesses.begin() + instruction.first_access, instruction.access_count};
    }
};

/// Goes forward: numbers the instructions, finds where variables are declared, and notes what each instruction
/// and the whole function do, but for plain loads and stores. Its callees must have been scheduled.
void survey(Planning& planning, ir::FunctionId function);

/// Goes backward, gives each instruction its role, and adds what the plain loads and stores do.
void schedule(Planning& planning, ir::FunctionId function);

/// Adds an access to an instruction, and to what the function does. Those of one instruction must be noted in a row.
void note_access(Planning& planning, Facts& own, ir::ValueId pointer, bool is_read, bool is_written);

/// Of a value of the function that is being planned. Few functions raise the question, so the first one counts them
/// all.
uint32_t use_count(Planning& planning, ir::ValueId value);

Memory classify_memory(const ir::Module& module, ir::ValueId root);

inline Memory memory_of(Planning& planning, ir::ValueId root) {
    Memory& memory = planning.facts[root.index()].memory;
    if (memory == Memory::Unknown) [[unlikely]] {
        memory = classify_memory(planning.module, root);
    }
    return memory;
}

}  // namespace sheen::write::text
