// Turns local variables into values. Each read asks what reaches it, by a binary search among the variable's writes
// and a climb through the regions around it. So a phi is made only where a read needs it, and no time goes to the
// regions that a variable merely lives through.

#include <algorithm>

#include "passes/analysis/counted_loops.h"
#include "passes/analysis/outline.h"
#include "passes/analysis/variable_accesses.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/rewriter.h"
#include "passes/optimize/context.h"
#include "passes/optimize/phis.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Flag;
using ir::Native;
using ir::ValueId;
using spirv::Op;

/// A store to a part makes a new value of the whole, which costs a driver time in proportion to its size.
constexpr uint32_t most_leaves_to_insert_into = 64;

/// Decides from a variable's type and accesses alone.
class Screen {
public:
    Screen(const ir::Module& module, OptimizeContext& context)
        : module_(module), context_(context), types_(summarize_types(module, context.scratch)) {}

    bool admits(const VariableAccesses& variable) {
        const TypeSummary& type = types_[module_.type_of(variable.variable).element.index()];
        const bool is_for_text = context_.options.is_for_text;
        if (variable.escapes || module_[variable.variable].block == module_.globals || !type.is_plain ||
            (is_for_text && type.has_array)) {
            return false;
        }
        // Text has no expression that replaces a part.
        const bool may_insert = !is_for_text && type.leaf_count <= most_leaves_to_insert_into;
        return std::all_of(variable.accesses.begin(), variable.accesses.end(), [&](ValueId id) {
            const ValueId pointer = module_[id].operands[0].value();
            const bool is_whole = pointer == variable.variable && module_[id].opcode != Native::StoreSwizzle;
            return is_whole || ((may_insert || module_[id].opcode == Op::Load) && is_fixed(pointer, variable.variable));
        });
    }

private:
    /// Only a vector's index may vary.
    bool is_fixed(ValueId pointer, ValueId variable) {
        indices_.truncate(0);
        list_indices(module_, pointer, context_.scratch, indices_);
        ir::TypeId type = module_.type_of(variable).element;
        for (const ir::Operand& index : indices_) {
            const OptionalNumber part = fixed_index(module_, type, index.value());
            if (!part) {
                return module_.types[type].kind == ir::TypeKind::Vector && !context_.options.is_for_text;
            }
            type = module_.types.part(type, *part);
        }
        return true;
    }

    const ir::Module& module_;
    OptimizeContext& context_;
    std::span<const TypeSummary> types_;
    ArenaVector<ir::Operand> indices_;
};

/// Finds the value that a variable holds at each of its reads.
class Tracer {
public:
    Tracer(ir::Module& module, const Outline& outline, OptimizeContext& context)
        : module_(module),
          outline_(outline),
          options_(context.options),
          arena_(context.scratch),
          undefined_(arena_.make_array<Undefined>(module.types.size())),
          joins_(arena_.make_array<JoinState>(outline.position_count())) {}

    /// Fills `contents` for each access that reads, and adds the phis that they need. Returns false, and adds none, if
    /// one would have to stand where none can.
    bool trace(const VariableAccesses& variable, std::span<ValueId> contents) {
        variable_ = &variable;
        has_failed_ = false;
        list_writes();
        const uint32_t first_phi = phis.size();
        for (uint32_t index = 0; index < contents.size() && !has_failed_; ++index) {
            const ValueId access = variable.accesses[index];
            if (!overwrites(access)) {
                contents[index] = content_at(access);
            }
        }
        for (uint32_t index = first_phi; index < phis.size() && !has_failed_; ++index) {
            const Phi phi = phis[index];
            for (size_t edge = 0; edge < phi.inputs.size(); ++edge) {
                phi.inputs[edge] = content_at(phi.join->edges[edge]);
            }
        }
        if (has_failed_) {
            phis.truncate(first_phi);
        }
        return !has_failed_;
    }

    ArenaVector<Phi> phis;

private:
    struct Write {
        uint32_t position = 0;
        ValueId access;
    };

    struct Undefined {
        ir::FunctionId function;
        ValueId value;
    };

    enum class Use : uint8_t { Unknown, Open, Closed };

    struct JoinState {
        ValueId variable;  ///< The last one that had a phi here.
        ValueId phi;
        Use use = Use::Unknown;  ///< Of a loop, at its exit: whether its joins may have phis.
    };

    bool overwrites(ValueId access) const {
        const ir::Instruction& instruction = module_[access];
        return instruction.opcode == Native::Declare ||
               (instruction.opcode == Op::Store && instruction.operands[0].value() == variable_->variable);
    }

    void list_writes() {
        writes_.truncate(0);
        for (const ValueId access : variable_->accesses) {
            if (module_[access].opcode != Op::Load) {
                writes_.push_back(arena_, {outline_.position(access), access});
            }
        }
    }

    /// The last one within a stretch, or none.
    ValueId last_write(Stretch stretch) const {
        const Write* after = std::partition_point(writes_.begin(), writes_.end(),
                                                  [&](const Write& write) { return write.position < stretch.end; });
        return after != writes_.begin() && after[-1].position >= stretch.start ? after[-1].access : ValueId();
    }

    ValueId undefined() {
        const ir::TypeId type = module_.type_of(variable_->variable).element;
        Undefined& known = undefined_[type.index()];
        if (known.function != variable_->function) {
            known = {variable_->function, module_.add(Op::Undef, type, {}, module_.span(variable_->variable))};
        }
        return known.value;
    }

    /// A store to a part will become the instruction that makes the new whole.
    ValueId written_by(ValueId write) {
        if (module_[write].opcode == Native::Declare) {
            return undefined();
        }
        return overwrites(write) ? module_[write].operands[1].value() : write;
    }

    /// What the variable holds just before an instruction.
    ValueId content_at(ValueId id) {
        while (id) {
            const BlockId block = module_[id].block;
            if (const ValueId write = last_write({outline_[block].visible.start, outline_.position(id)})) {
                return content_after(write, block);
            }
            for (BlockId part = block; part; part = outline_[part].before) {
                if (outline_[part].entry != nullptr && last_write(outline_[part].inflow)) {
                    return phi_at(*outline_[part].entry);
                }
            }
            id = outline_[block].region;
        }
        const ir::Operands initializer = module_[variable_->variable].operands;
        return initializer.empty() ? undefined() : initializer[0].value();
    }

    /// What it holds after the instruction of `block` that is or holds `write`.
    ValueId content_after(ValueId write, BlockId block) {
        ValueId holder = write;
        while (module_[holder].block != block) {
            holder = outline_[module_[holder].block].region;
        }
        return holder == write ? written_by(write) : phi_at(outline_.exit_of(holder));
    }

    /// A clause of a switch has no parameters. Text would put what a loop carries back into variables, so it stays
    /// there unless the loop has a hint, which may ask to unroll it.
    bool is_closed(const Join& join) {
        const ir::Instruction& region = module_[join.region];
        if (region.opcode != Native::Loop) {
            return !join.is_exit;
        }
        Use& use = joins_[outline_.exit_of(join.region).position].use;
        if (use == Use::Unknown) {
            const bool keeps_form = (options_.is_for_text && region.operands.size() == ir::LoopControl) ||
                                    (options_.keeps_counted_loops && find_counted_loop(module_, join.region));
            use = keeps_form ? Use::Closed : Use::Open;
        }
        return use == Use::Closed;
    }

    ValueId phi_at(Join& join) {
        if (join.edges.empty()) {
            return undefined();
        }
        const ValueId variable = variable_->variable;
        JoinState& state = joins_[join.position];
        if (state.variable == variable) {
            return state.phi;
        }
        if (is_closed(join)) {
            has_failed_ = true;
            return {};
        }
        const Native opcode = join.is_exit ? Native::Result : Native::Parameter;
        state.variable = variable;
        state.phi = module_.add(opcode, module_.type_of(variable).element, {}, module_.span(join.region));
        module_[state.phi].flags = module_[variable].flags & ir::Flags{Flag::Relaxed, Flag::NonUniform};
        if (options_.is_for_text) {
            module_[state.phi].declaration = module_[variable].declaration;
        }
        phis.push_back(arena_, {state.phi, &join, arena_.make_array<ValueId>(join.edges.size())});
        return state.phi;
    }

    ir::Module& module_;
    const Outline& outline_;
    const OptimizeOptions& options_;
    Arena& arena_;
    std::span<Undefined> undefined_;  ///< By type.
    std::span<JoinState> joins_;      ///< By position.
    const VariableAccesses* variable_ = nullptr;
    ArenaVector<Write> writes_;
    bool has_failed_ = false;
};

/// Turns a variable's accesses into operations on its values.
class AccessRewriter : Rewriter {
public:
    AccessRewriter(ir::Module& target, OptimizeContext& context)
        : Rewriter(target), arena_(context.scratch), is_for_text_(context.options.is_for_text) {}

    void rewrite(const VariableAccesses& variable, std::span<const ValueId> contents) {
        variable_ = variable.variable;
        for (uint32_t index = 0; index < contents.size(); ++index) {
            const ValueId access = variable.accesses[index];
            if (!contents[index]) {
                pass_name_on(access);
                module.remove(access);
                continue;
            }
            go_before(access);
            module[access].flags |= flags();
            const ValueId component = find_path(operand(access, 0));
            if (module[access].opcode == Op::Load) {
                rewrite_load(access, contents[index], component);
            } else {
                rewrite_store(access, contents[index], component);
            }
        }
        remove_variable(module, variable);
    }

    /// Once the phis are placed, marks the values that took the place of non-uniform loads.
    void mark_non_uniform() {
        for (const ValueId load : non_uniform_loads_) {
            ir::Instruction& value = module[follow_aliases(module, load)];
            if (value.block && value.block != module.globals) {
                value.flags.add(Flag::NonUniform);
            }
        }
        non_uniform_loads_.truncate(0);
    }

private:
    ir::Flags flags() const {
        return module[variable_].flags & ir::Flags{Flag::Relaxed, Flag::NonUniform};
    }

    void pass_name_on(ValueId access) {
        if (!is_for_text_ || module[access].opcode != Op::Store) {
            return;
        }
        ir::Instruction& value = module[follow_aliases(module, operand(access, 1))];
        if (!value.declaration && value.block && value.block != module.globals) {
            value.declaration = module[variable_].declaration;
        }
    }

    /// Puts the constant indices of a pointer into `path_`, and returns the index of a vector that follows, if any.
    ValueId find_path(ValueId pointer) {
        path_.truncate(0);
        list_indices(module, pointer, arena_, path_);
        part_type_ = module.type_of(variable_).element;
        for (ir::Operand& index : path_) {
            const ValueId value = index.value();
            const OptionalNumber part = fixed_index(module, part_type_, value);
            if (!part) {
                path_.pop_back();
                return value;
            }
            index = ir::literal(*part);
            part_type_ = types.part(part_type_, *part);
        }
        return {};
    }

    ir::Operands with_path(std::initializer_list<ir::Operand> leading) {
        operands_.truncate(0);
        for (const ir::Operand& each : leading) {
            operands_.push_back(arena_, each);
        }
        for (const ir::Operand& index : path_) {
            operands_.push_back(arena_, index);
        }
        return operands_.span();
    }

    ValueId emit_marked(ir::Opcode opcode, ir::Operands operands) {
        const ValueId id = emit(opcode, part_type_, operands);
        module[id].flags = flags();
        return id;
    }

    ValueId part_of(ValueId whole) {
        return path_.empty() ? whole : emit_marked(Op::CompositeExtract, with_path({whole}));
    }

    void rewrite_load(ValueId access, ValueId whole, ValueId component) {
        if (component) {
            become(access, Op::VectorExtractDynamic, {part_of(whole), component});
        } else if (!path_.empty()) {
            become(access, Op::CompositeExtract, with_path({whole}));
        } else {
            module.replace(access, whole);
            if (module[access].flags.has(Flag::NonUniform)) {
                non_uniform_loads_.push_back(arena_, access);
            }
        }
    }

    void rewrite_store(ValueId access, ValueId whole, ValueId component) {
        ValueId part = operand(access, 1);
        module[access].type = module.type_of(variable_).element;
        if (component || module[access].opcode == Native::StoreSwizzle) {
            ir::Operand operands[6] = {part_of(whole), part, component};
            const size_t count = component ? 3 : 2 + choose_components(access, std::span(operands).subspan(2));
            const Op opcode = component ? Op::VectorInsertDynamic : Op::VectorShuffle;
            if (path_.empty()) {
                become(access, opcode, ir::Operands(operands, count));
                return;
            }
            part = emit_marked(opcode, ir::Operands(operands, count));
        }
        if (path_.empty()) {
            module.replace(access, part);
        } else {
            become(access, Op::CompositeInsert, with_path({part, whole}));
        }
    }

    /// Writes the literals of the shuffle that does a StoreSwizzle, and returns how many there are.
    size_t choose_components(ValueId store, std::span<ir::Operand> chosen) const {
        const uint32_t count = types[part_type_].count;
        for (uint32_t index = 0; index < count; ++index) {
            chosen[index] = ir::literal(index);
        }
        const ir::Operands written = module[store].operands.subspan(2);
        for (uint32_t index = 0; index < written.size(); ++index) {
            chosen[written[index].word] = ir::literal(count + index);
        }
        return count;
    }

    Arena& arena_;
    bool is_for_text_;
    ValueId variable_;
    ir::TypeId part_type_;  ///< What `path_` leads to.
    ArenaVector<ir::Operand> path_;
    ArenaVector<ir::Operand> operands_;
    ArenaVector<ValueId> non_uniform_loads_;
};

bool promote(ir::Module& module, OptimizeContext& context, std::span<const VariableAccesses* const> variables) {
    const Outline outline(module, context.scratch);
    Tracer tracer(module, outline, context);
    AccessRewriter rewriter(module, context);
    bool has_changed = false;
    bool has_function_changed = false;
    for (size_t index = 0; index < variables.size(); ++index) {
        const VariableAccesses& variable = *variables[index];
        const std::span<ValueId> contents = context.scratch.make_array<ValueId>(variable.accesses.size());
        if (tracer.trace(variable, contents)) {
            rewriter.rewrite(variable, contents);
            has_function_changed = true;
        }
        const bool ends_function = index + 1 == variables.size() || variables[index + 1]->function != variable.function;
        if (ends_function && has_function_changed) {
            place_phis(module, variable.function, outline, tracer.phis.span(), context.scratch);
            rewriter.mark_non_uniform();
            tracer.phis.truncate(0);
            has_function_changed = false;
            has_changed = true;
        }
    }
    return has_changed;
}

}  // namespace

bool promote_variables(ir::Module& module, OptimizeContext& context) {
    if (context.options.keeps_variables || !has_own_variables(module)) {
        return false;
    }
    Screen screen(module, context);
    ArenaVector<const VariableAccesses*> admitted;
    bool has_changed = false;
    for (const VariableAccesses& variable : find_variable_accesses(module, context.scratch)) {
        if (!screen.admits(variable)) {
            continue;
        }
        if (variable.accesses.empty()) {
            remove_variable(module, variable);
            has_changed = true;
        } else {
            admitted.push_back(context.scratch, &variable);
        }
    }
    return (!admitted.empty() && promote(module, context, admitted.span())) || has_changed;
}

}  // namespace sheen::passes
