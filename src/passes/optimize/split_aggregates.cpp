// Gives each part of a local struct or array a variable of its own, where the code picks parts only by constants. Each
// can then be promoted or removed by itself, whatever happens to the others.

#include <algorithm>

#include "base/sort.h"
#include "diag/diagnostics.h"
#include "passes/analysis/variable_accesses.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"
#include "passes/optimize/context.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;

/// A load or a store of the whole becomes one for each part, so these bound the growth.
constexpr uint32_t most_parts_copied = 16;
constexpr uint32_t most_leaves_copied = 256;

class Splitter : Rewriter {
public:
    Splitter(ir::Module& target, OptimizeContext& context)
        : Rewriter(target),
          options_(context.options),
          arena_(context.scratch),
          summaries_(summarize_types(target, arena_)) {}

    bool run() {
        bool has_changed = false;
        for (const VariableAccesses& variable : find_variable_accesses(module, arena_)) {
            if (list_parts(variable)) {
                split(variable);
                has_changed = true;
            }
        }
        return has_changed;
    }

private:
    struct Part {
        uint32_t index = 0;
        ValueId variable;
    };

    bool is_of_whole(ValueId id) const {
        return operand(id, 0) == whole_;
    }

    bool is_copied(const VariableAccesses& variable) const {
        return !module[whole_].operands.empty() || std::ranges::any_of(variable.accesses, [&](ValueId id) {
            return is_of_whole(id) && module[id].opcode != Native::Declare;
        });
    }

    /// Fills `parts_` with those that need a variable, and returns whether to split.
    bool list_parts(const VariableAccesses& variable) {
        whole_ = variable.variable;
        const ir::TypeId type = pointee_of(module, whole_);
        if (variable.escapes || variable.chains.empty() || module[whole_].block == module.globals ||
            !types[type].is_aggregate() || !count_parts(module, type)) {
            return false;
        }
        parts_.truncate(0);
        for (const ValueId chain : variable.chains) {
            if (!is_of_whole(chain)) {
                continue;
            }
            const bool has_index = module[chain].operands.size() > 1;
            const OptionalNumber index = has_index ? fixed_index(module, type, operand(chain, 1)) : OptionalNumber();
            if (!index) {
                return false;
            }
            parts_.push_back(arena_, {*index});
        }
        if (is_copied(variable)) {
            return list_all_parts(type);
        }
        sort_by(parts_, &Part::index);
        const Part* end = std::unique(parts_.begin(), parts_.end(),
                                      [](const Part& one, const Part& other) { return one.index == other.index; });
        parts_.truncate(static_cast<size_t>(end - parts_.begin()));
        return true;
    }

    bool list_all_parts(ir::TypeId type) {
        const uint32_t count = *count_parts(module, type);
        const TypeSummary& summary = summaries_[type.index()];
        const bool has_array_values = options_.is_for_text && summary.has_array;
        const bool starts_constant = module[whole_].operands.empty() || module.is_constant(operand(whole_, 0));
        if (count > most_parts_copied || summary.leaf_count > most_leaves_copied || has_array_values ||
            !starts_constant) {
            return false;
        }
        parts_.truncate(0);
        for (uint32_t index = 0; index < count; ++index) {
            parts_.push_back(arena_, {index});
        }
        return true;
    }

    std::string_view name_of(const Part& part) {
        const std::string_view name = declared_name(module, whole_);
        const ir::Struct* structure = types[pointee_of(module, whole_)].structure;
        if (name.empty() || !options_.keeps_local_names) {
            return {};
        }
        return structure != nullptr
                   ? diag::format_text(arena_, "{}_{}", name, structure->members[part.index].declaration.name)
                   : diag::format_text(arena_, "{}_{}", name, part.index);
    }

    void add_variable(Part& part) {
        const ir::TypeId type = pointee_of(module, whole_);
        span = module.span(whole_);
        part.variable = local_variable(types.part(type, part.index), name_of(part));
        module[part.variable].flags = module[whole_].flags;
        if (const ir::Struct* structure = types[type].structure) {
            const ir::Declaration& member = structure->members[part.index].declaration;
            if (find_decoration(member.decorations, spirv::Decoration::RelaxedPrecision) != nullptr) {
                module[part.variable].flags.add(ir::Flag::Relaxed);
            }
        }
        if (!module[whole_].operands.empty()) {
            become(part.variable, Native::Variable, {operand(operand(whole_, 0), part.index)});
        }
    }

    void redirect(ValueId chain) {
        const auto index = static_cast<uint32_t>(module.scalar(operand(chain, 1)).bits);
        const ValueId variable = std::ranges::lower_bound(parts_, index, {}, &Part::index)->variable;
        const std::span<ir::Operand> operands = module[chain].operands;
        if (operands.size() == 2) {
            module.replace(chain, variable);
        } else {
            operands[1] = variable;
            module[chain].operands = operands.subspan(1);
        }
    }

    void load_parts(ValueId access) {
        const std::span<ir::Operand> values = arena_.make_array<ir::Operand>(parts_.size());
        for (const Part& part : parts_) {
            const ValueId value = load(part.variable);
            module[value].flags = module[part.variable].flags & ir::Flags{ir::Flag::Relaxed};
            values[part.index] = value;
        }
        become(access, Op::CompositeConstruct, values);
    }

    void expand(ValueId access) {
        go_before(access);
        if (module[access].opcode == Op::Load) {
            load_parts(access);
            return;
        }
        for (const Part& part : parts_) {
            if (module[access].opcode == Native::Declare) {
                emit(Native::Declare, {}, {part.variable});
            } else {
                store(part.variable, extract(operand(access, 1), part.index));
            }
        }
        module.remove(access);
    }

    void split(const VariableAccesses& variable) {
        function = variable.function;
        for (Part& part : parts_) {
            add_variable(part);
        }
        for (const ValueId access : variable.accesses) {
            if (is_of_whole(access)) {
                expand(access);
            }
        }
        for (const ValueId chain : variable.chains) {
            if (is_of_whole(chain)) {
                redirect(chain);
            }
        }
        module.remove(whole_);
    }

    const OptimizeOptions& options_;
    Arena& arena_;
    std::span<const TypeSummary> summaries_;
    ValueId whole_;            ///< The variable that is being looked at.
    ArenaVector<Part> parts_;  ///< By rising index.
};

bool has_local_aggregates(const ir::Module& module) {
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        for (const ValueId id : ir::InstructionsOf(module, module[ir::FunctionId(index)].variables)) {
            if (module.types[pointee_of(module, id)].is_aggregate()) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

bool split_aggregates(ir::Module& module, OptimizeContext& context) {
    return !context.options.keeps_variables && has_local_aggregates(module) && Splitter(module, context).run();
}

}  // namespace sheen::passes
