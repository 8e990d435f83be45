#include "passes/optimize/phis.h"

#include <algorithm>

#include "base/sort.h"
#include "passes/analysis/walk.h"
#include "passes/optimize/jump_edits.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;

/// One sweep settles code without loops, and each level of loops may need another.
constexpr unsigned most_sweeps = 8;

class Placer {
public:
    Placer(ir::Module& module, ir::FunctionId function, const Outline& outline, std::span<Phi> phis, Arena& arena)
        : module_(module), body_(module[function].body), outline_(outline), phis_(phis), arena_(arena) {}

    void run() {
        index_phis();
        bool has_changed = true;
        for (unsigned sweep = 0; sweep < most_sweeps && has_changed; ++sweep) {
            has_changed = remove_trivial_phis();
        }
        find_used();
        for (size_t first = 0; first < phis_.size();) {
            size_t end = first;
            while (end < phis_.size() && phis_[end].join == phis_[first].join) {
                ++end;
            }
            place_join(phis_.subspan(first, end - first));
            first = end;
        }
    }

private:
    struct State {
        const Phi* phi = nullptr;
        bool is_used = false;
    };

    void index_phis() {
        if (phis_.empty()) {
            return;
        }
        first_id_ = phis_.front().value.index();
        states_ = arena_.make_array<State>(phis_.back().value.index() + 1 - first_id_);
        sort(phis_, [](const Phi& left, const Phi& right) {
            return left.join != right.join ? left.join->position < right.join->position
                                           : left.value.index() < right.value.index();
        });
        for (const Phi& phi : phis_) {
            states_[phi.value.index() - first_id_].phi = &phi;
        }
    }

    State* state_of(ValueId value) const {
        const uint32_t index = value.index() - first_id_;
        return index < states_.size() && states_[index].phi != nullptr ? &states_[index] : nullptr;
    }

    bool is_visible(ValueId value, const Join& join) const {
        if (const State* state = state_of(value)) {
            return outline_.reaches(state->phi->join->block, state->phi->join->position, join.position);
        }
        return outline_.is_visible(value, join.position);
    }

    /// The one value that a phi merges, if it can stand for the phi. An undefined input may be taken for that value.
    ValueId only_input(const Phi& phi) {
        ValueId only;
        ValueId undefined;
        for (const ValueId each : phi.inputs) {
            const ValueId input = follow_aliases(module_, each);
            if (module_[input].opcode == spirv::Op::Undef) {
                undefined = input;
            } else if (input != phi.value && input != only) {
                if (only) {
                    return {};
                }
                only = input;
            }
        }
        only = only ? only : undefined;
        return only && is_visible(only, *phi.join) ? only : ValueId();
    }

    bool remove_trivial_phis() {
        bool has_changed = false;
        for (const Phi& phi : phis_) {
            const ValueId only = module_[phi.value].opcode == Native::Alias ? ValueId() : only_input(phi);
            if (only) {
                module_.replace(phi.value, only);
                has_changed = true;
            }
        }
        return has_changed;
    }

    ValueId use(ValueId value) {
        value = follow_aliases(module_, value);
        if (State* state = state_of(value); state != nullptr && !state->is_used) {
            state->is_used = true;
            pending_.push_back(arena_, state->phi);
        } else if (module_[value].opcode == spirv::Op::Undef && !module_[value].block) {
            module_.insert(value, body_, skip_receivers(module_, module_[body_].first));
        }
        return value;
    }

    /// Resolves every operand on the way, since an alias may stand for a phi that is dropped.
    void find_used() {
        ArenaVector<ValueId> aliases;
        walk(module_, body_, [&](ValueId id) {
            if (module_[id].opcode == Native::Alias) {
                aliases.push_back(arena_, id);
                return;
            }
            for (ir::Operand& operand : module_[id].operands) {
                if (operand.is_value()) {
                    operand = use(operand.value());
                }
            }
        });
        while (!pending_.empty()) {
            const Phi* phi = pending_.back();
            pending_.pop_back();
            for (ValueId& input : phi->inputs) {
                input = use(input);
            }
        }
        for (const ValueId alias : aliases) {
            module_.remove(alias);
        }
    }

    void place_join(std::span<const Phi> phis) {
        const Join& join = *phis.front().join;
        ValueId before = join.is_exit ? module_[join.region].next : module_[join.block].first;
        size_t old_count = 0;
        for (const ValueId end = skip_receivers(module_, before); before != end; before = module_[before].next) {
            ++old_count;
        }
        pending_.truncate(0);
        for (const Phi& phi : phis) {
            if (state_of(phi.value)->is_used) {
                module_.insert(phi.value, join.block, before);
                pending_.push_back(arena_, &phi);
            }
        }
        for (uint32_t edge = 0; edge < join.edges.size() && !pending_.empty(); ++edge) {
            values_.truncate(0);
            for (const Phi* phi : pending_) {
                values_.push_back(arena_, phi->inputs[edge]);
            }
            const ValueId jump =
                join.edges[edge] == join.region ? add_default_clause(module_, join.region) : join.edges[edge];
            const size_t first_value = module_[jump].opcode == Native::NextIf ? 2 : 1;
            const size_t place = join.is_exit ? module_[jump].operands.size() : first_value + old_count;
            insert_operands(module_, jump, place, values_.span());
        }
    }

    ir::Module& module_;
    ir::BlockId body_;
    const Outline& outline_;
    std::span<Phi> phis_;
    Arena& arena_;
    uint32_t first_id_ = 0;
    std::span<State> states_;  ///< By value, from `first_id_` on.
    ArenaVector<const Phi*> pending_;
    ArenaVector<ir::Operand> values_;
};

}  // namespace

ValueId follow_aliases(ir::Module& module, ValueId value) {
    ValueId original = value;
    while (module[original].opcode == Native::Alias && module[original].block != module.globals) {
        original = module[original].operands[0].value();
    }
    while (value != original) {
        ir::Operand& link = module[value].operands[0];
        value = link.value();
        link = original;
    }
    return original;
}

void place_phis(ir::Module& module, ir::FunctionId function, const Outline& outline, std::span<Phi> phis,
                Arena& arena) {
    Placer(module, function, outline, phis, arena).run();
}

}  // namespace sheen::passes
