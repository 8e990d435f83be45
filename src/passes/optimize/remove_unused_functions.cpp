// Removes the functions that no entry point reaches, and numbers the others anew.

#include "base/arena_vector.h"
#include "passes/analysis/walk.h"
#include "passes/optimize/context.h"

namespace sheen::passes {
namespace {

using ir::FunctionId;
using ir::ValueId;

class FunctionRemover {
public:
    FunctionRemover(ir::Module& module, Arena& arena)
        : module_(module), arena_(arena), new_ids_(arena.make_array<FunctionId>(module.function_count())) {}

    bool run() {
        find_reached();
        if (reached_.size() == module_.function_count()) {
            return false;
        }
        close_gaps();
        renumber();
        return true;
    }

private:
    void reach(FunctionId function) {
        if (!new_ids_[function.index()]) {
            new_ids_[function.index()] = function;
            reached_.push_back(arena_, function);
        }
    }

    void find_reached() {
        for (const ir::EntryPoint& entry_point : module_.entry_points) {
            reach(entry_point.function);
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
        for (uint32_t place = 0; place < reached_.size(); ++place) {
            walk(module_, module_[reached_[place]].body, [&](ValueId id) {
                for (ir::Operand& operand : module_[id].operands) {
                    if (operand.kind == ir::OperandKind::Function) {
                        uses_.push_back(arena_, &operand);
                        reach(operand.function());
                    }
                }
            });
        }
    }

    void erase(ir::BlockId block) {
        while (const ValueId id = module_[block].first) {
            for (const ir::Operand& operand : module_[id].operands) {
                if (operand.kind == ir::OperandKind::Block) {
                    erase(operand.block());
                }
            }
            module_.remove(id);
        }
    }

    void close_gaps() {
        uint32_t count = 0;
        for (uint32_t index = 0; index < new_ids_.size(); ++index) {
            const ir::Function function = module_[FunctionId(index)];
            if (new_ids_[index]) {
                new_ids_[index] = FunctionId(count);
                module_[FunctionId(count)] = function;
                ++count;
            } else {
                erase(function.variables);
                erase(function.body);
            }
        }
        module_.truncate_functions(count);
    }

    void renumber() {
        for (ir::Operand* use : uses_) {
            *use = new_ids_[use->word];
        }
        for (ir::EntryPoint& entry_point : module_.entry_points) {
            entry_point.function = new_ids_[entry_point.function.index()];
        }
        std::erase_if(module_.inline_decorations, [&](const ir::InlineDecoration& decoration) {
            return decoration.target.kind == ir::OperandKind::Function && !new_ids_[decoration.target.word];
        });
        for (ir::InlineDecoration& decoration : module_.inline_decorations) {
            if (decoration.target.kind == ir::OperandKind::Function) {
                decoration.target = new_ids_[decoration.target.word];
            }
        }
    }

    ir::Module& module_;
    Arena& arena_;
    std::span<FunctionId> new_ids_;  ///< By function. None for one that goes.
    ArenaVector<FunctionId> reached_;
    ArenaVector<ir::Operand*> uses_;
};

}  // namespace

bool remove_unused_functions(ir::Module& module, OptimizeContext& context) {
    return !context.options.keeps_variables && module.function_count() > 1 &&
           FunctionRemover(module, context.scratch).run();
}

}  // namespace sheen::passes
