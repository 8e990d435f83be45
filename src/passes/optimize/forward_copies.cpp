// Does without the store of a local variable that is stored just once, and whole. Promotion leaves such a variable
// where it is indexed at run time. Before that store its content is undefined, so it may as well have the value from
// the start: a constant becomes its initializer, and a copy of memory that cannot change becomes that memory.

#include <algorithm>
#include <optional>

#include "passes/analysis/outline.h"
#include "passes/analysis/pointers.h"
#include "passes/analysis/variable_accesses.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"
#include "passes/optimize/context.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

class CopyForwarder : Rewriter {
public:
    CopyForwarder(ir::Module& target, OptimizeContext& context)
        : Rewriter(target), arena_(context.scratch), pointers_(target, arena_), outline_(target, arena_) {}

    bool forward(const VariableAccesses& variable, ValueId store) {
        const ValueId value = operand(store, 1);
        if (module.is_constant(value)) {
            become(variable.variable, Native::Variable, {value});
        } else if (const ValueId source = lasting_source(value); source && can_read_from(variable, source, store)) {
            read_from(variable, source);
        } else {
            return false;
        }
        for (const ValueId access : variable.accesses) {
            if (module[access].opcode != Op::Load) {
                module.remove(access);
            }
        }
        return true;
    }

private:
    /// The pointer that a value was loaded through, if nothing can change what it points to.
    ValueId lasting_source(ValueId value) const {
        if (module[value].opcode == Op::CopyLogical) {
            value = operand(value, 0);
        }
        if (module[value].opcode != Op::Load || module[value].operands.size() != 1 || !module[value].flags.empty()) {
            return {};
        }
        const ValueId pointer = operand(value, 0);
        const Origin origin = pointers_.origin_of(pointer);
        const bool is_lasting = origin.is_traced && origin.space == Space::ReadOnly && !origin.is_ordered;
        const ir::Type& type = module.type_of(pointer);
        // Vulkan lets only dynamically uniform values index an array among the push constants.
        const bool takes_any_index =
            type.storage != spirv::StorageClass::PushConstant || !types[type.element].is_aggregate();
        return is_lasting && takes_any_index && !type.is_address() && !module[pointer].flags.has(ir::Flag::NonUniform)
                   ? pointer
                   : ValueId();
    }

    /// Each use must follow the store, so that it sees the same source. Only numbers are alike in any layout.
    bool can_read_from(const VariableAccesses& variable, ValueId source, ValueId store) const {
        const auto follows = [&](ValueId id) {
            return outline_.is_visible(store, outline_.position(id));
        };
        const bool has_same_type = pointee_of(module, source) == pointee_of(module, variable.variable);
        return std::ranges::all_of(variable.chains, follows) && std::ranges::all_of(variable.accesses, [&](ValueId id) {
                   return module[id].opcode != Op::Load ||
                          (follows(id) && (has_same_type || !module.type_of(id).is_aggregate()));
               });
    }

    void read_from(const VariableAccesses& variable, ValueId source) {
        const spirv::StorageClass storage = module.type_of(source).storage;
        for (const ValueId chain : variable.chains) {
            rebase(chain, variable.variable, source);
            ir::TypeId type = pointee_of(module, operand(chain, 0));
            for (const ir::Operand& index : module[chain].operands.subspan(1)) {
                type = types.part(type, fixed_index(module, type, index.value()).value_or(0));
            }
            module[chain].type = types.pointer(storage, type);
        }
        for (const ValueId access : variable.accesses) {
            rebase(access, variable.variable, source);
        }
        module.remove(variable.variable);
    }

    void rebase(ValueId id, ValueId variable, ValueId source) {
        if (operand(id, 0) == variable) {
            module[id].operands[0] = source;
        }
    }

    Arena& arena_;
    const PointerAnalysis pointers_;
    const Outline outline_;
};

/// The one store of a local variable, if it writes the whole.
ValueId only_store(const ir::Module& module, const VariableAccesses& variable) {
    const ir::Instruction& declaration = module[variable.variable];
    if (variable.escapes || variable.store_count != 1 || declaration.block == module.globals ||
        !declaration.operands.empty() || variable.chains.empty()) {
        return {};
    }
    const ValueId* store = std::ranges::find_if(variable.accesses, [&](ValueId id) {
        return module[id].opcode == Op::Store && module[id].operands[0].value() == variable.variable;
    });
    return store != variable.accesses.end() ? *store : ValueId();
}

}  // namespace

bool forward_copies(ir::Module& module, OptimizeContext& context) {
    if (context.options.keeps_variables || context.options.is_for_text) {
        return false;
    }
    std::optional<CopyForwarder> forwarder;
    bool has_changed = false;
    for (const VariableAccesses& variable : find_variable_accesses(module, context.scratch)) {
        if (const ValueId store = only_store(module, variable)) {
            if (!forwarder) {
                forwarder.emplace(module, context);
            }
            has_changed = forwarder->forward(variable, store) || has_changed;
        }
    }
    return has_changed;
}

}  // namespace sheen::passes
