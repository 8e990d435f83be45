// Removes stores that nothing can read: those that are overwritten first, those after a variable's last read, and all
// of a variable that is only written. Memory that other invocations work on is left alone.

#include <algorithm>

#include "passes/analysis/places.h"
#include "passes/optimize/context.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Effect;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// How many earlier stores to its variable a store is compared with, which keeps the time linear.
constexpr unsigned most_stores_compared = 16;

class DeadStoreRemover {
public:
    DeadStoreRemover(ir::Module& module, OptimizeContext& context)
        : module_(module),
          arena_(context.scratch),
          spaces_(context.options.keeps_variables ? Spaces{Space::Output} : private_spaces | Spaces{Space::Output}),
          effects_(module, arena_),
          reads_(module, effects_.pointers, arena_),
          roots_(arena_.make_array<Root>(module.value_count())) {}

    bool run() {
        const std::span<bool> is_entry = arena_.make_array<bool>(module_.function_count());
        for (const ir::EntryPoint& entry : module_.entry_points) {
            is_entry[entry.function.index()] = true;
        }
        for (uint32_t index = 0; index < module_.function_count(); ++index) {
            const uint32_t first = stores_.size();
            visit_block(module_[ir::FunctionId(index)].body, {});
            remove_last_stores(first, is_entry[index] ? Spaces{Space::Local, Space::Private} : Spaces{Space::Local});
        }
        for (const Store& store : stores_) {
            if (store.origin.space == Space::Private && !roots_[store.origin.root.index()].is_read &&
                !reads_anywhere_) {
                remove(store);
            }
        }
        return has_changed_;
    }

private:
    struct Store {
        ValueId id;
        Origin origin;
        const Place* place = nullptr;
        uint32_t time = 0;
        uint32_t seen_from = 0;   ///< No read that stands before this time can follow it.
        OptionalNumber previous;  ///< The store to its root before it.
    };

    struct Root {
        OptionalNumber last_store;
        bool is_read = false;
    };

    void visit_block(BlockId block, ValueId region) {
        const uint32_t start = ++clock_;
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            ++clock_;
            const ir::Instruction& instruction = module_[id];
            const ir::Effects effects = ir::effects_of(instruction.opcode);
            if (effects.has(Effect::Region)) {
                visit_region(id);
            } else if (instruction.opcode == Op::Store || instruction.opcode == Native::StoreSwizzle) {
                visit_store(id, start);
            } else if (effects.has(Effect::Terminates)) {
                const bool falls_out = instruction.opcode == Native::Exit && instruction.operands[0].value() == region;
                last_jump_ = falls_out ? last_jump_ : clock_;
                note_escapes(id);
            } else if (effects.has(Effect::Reads)) {
                note_reads(id);
            } else if (!derives_pointer(instruction.opcode) && instruction.opcode != Native::Declare) {
                note_escapes(id);
            }
        }
    }

    void visit_region(ValueId id) {
        const bool is_outermost_loop = module_[id].opcode == Native::Loop && !loop_start_;
        if (is_outermost_loop) {
            loop_start_ = clock_;
        }
        for (const ir::Operand& part : module_[id].operands) {
            if (part.kind == ir::OperandKind::Block) {
                visit_block(part.block(), id);
            }
        }
        if (is_outermost_loop) {
            loop_start_ = {};
        }
    }

    void note_reads(ValueId id) {
        const Footprint footprint = effects_.footprint_of(id);
        reads_.touch(footprint.reads, clock_);
        if (footprint.reads_operands) {
            note_escapes(id);
        }
    }

    /// Takes all that the instruction's pointers reach to be read.
    void note_escapes(ValueId id) {
        visit_pointer_operands(module_, id, [&](ValueId pointer) {
            const Origin origin = effects_.pointers.origin_of(pointer);
            reads_.touch_operand(id, pointer, clock_);
            roots_[origin.root.index()].is_read = true;
            reads_anywhere_ = reads_anywhere_ || !origin.is_traced;
        });
    }

    void visit_store(ValueId id, uint32_t block_start) {
        const ValueId pointer = module_[id].operands[0].value();
        const Origin origin = effects_.pointers.origin_of(pointer);
        if (!origin.is_traced || !spaces_.has(origin.space) || effects_.pointers.is_ordered(id)) {
            return;
        }
        OptionalNumber& last = roots_[origin.root.index()].last_store;
        const Store store = {id, origin, reads_.find(pointer), clock_, loop_start_.value_or(clock_), last};
        if (module_[id].opcode == Op::Store) {
            remove_overwritten(store, std::max(block_start, last_jump_));
        }
        last = stores_.size();
        stores_.push_back(arena_, store);
    }

    /// Whatever runs after the time `since` goes on to `later`.
    void remove_overwritten(const Store& later, uint32_t since) {
        OptionalNumber index = later.previous;
        for (unsigned count = 0; index && stores_[*index].time > since && count < most_stores_compared; ++count) {
            const Store& earlier = stores_[*index];
            if (contains(*later.place, *earlier.place) && Places::last_touch(*earlier.place) < earlier.time) {
                remove(earlier);
            }
            index = earlier.previous;
        }
    }

    /// The `ending` spaces cease to exist with the function whose stores start at `first`.
    void remove_last_stores(uint32_t first, Spaces ending) {
        for (const Store& store : stores_.span().subspan(first)) {
            if (ending.has(store.origin.space) && Places::last_touch(*store.place) < store.seen_from) {
                remove(store);
            }
        }
    }

    void remove(const Store& store) {
        if (module_[store.id].block) {
            module_.remove(store.id);
            has_changed_ = true;
        }
    }

    ir::Module& module_;
    Arena& arena_;
    Spaces spaces_;  ///< Whose stores may go.
    EffectAnalysis effects_;
    Places reads_;
    std::span<Root> roots_;  ///< By value.
    ArenaVector<Store> stores_;
    uint32_t clock_ = 0;
    uint32_t last_jump_ = 0;  ///< When control last went elsewhere than to the end of the nearest region.
    OptionalNumber loop_start_;
    bool reads_anywhere_ = false;
    bool has_changed_ = false;
};

}  // namespace

bool remove_dead_stores(ir::Module& module, OptimizeContext& context) {
    return DeadStoreRemover(module, context).run();
}

}  // namespace sheen::passes
