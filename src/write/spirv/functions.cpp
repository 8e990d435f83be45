#include "passes/analysis/walk.h"
#include "write/spirv/debug.h"
#include "write/spirv/flow.h"
#include "write/spirv/inline_spirv.h"
#include "write/spirv/output.h"

// Function bodies: regions become SPIR-V's structured constructs.

namespace sheen::write {
namespace {

using ir::BlockId;
using ir::Native;
using ir::OperandKind;
using ir::ValueId;
using spirv::Op;

constexpr Limit switch_labels = {16'383, "labels in one switch"};
constexpr Limit local_variables = {524'287, "variables in one function"};

constexpr uint32_t no_control = 0;

spirv::SelectionControl selection_control(ir::Flags flags) {
    if (flags.has(ir::Flag::Flatten)) {
        return spirv::SelectionControl::Flatten;
    }
    return flags.has(ir::Flag::DontFlatten) ? spirv::SelectionControl::DontFlatten : spirv::SelectionControl::None;
}

class FunctionWriter {
public:
    explicit FunctionWriter(Output& output)
        : output_(output), module_(output.module), memory_(output.memory), code_(output.memory.code), flow_(output) {}

    void write(ir::FunctionId id) {
        const ir::Function& function = module_[id];
        const uint32_t function_id = memory_.function_ids[id.index()];
        const uint32_t type = write_function_type(output_, function);
        if (!function.name.empty()) {
            write_name(output_, function_id, function.name);
        }
        write_flags(output_, function_id, function.flags);
        code_.emit(Op::Function, id_of(output_, function.result), function_id, function.control, type);
        for (ValueId value = module_[function.body].first; is(value, Native::Parameter); value = module_[value].next) {
            const uint32_t parameter_type = id_of(output_, module_[value].type);
            code_.emit(Op::FunctionParameter, parameter_type, define(output_, value));
            write_aliasing(output_, value);
        }
        flow_.begin_block(output_.new_id());
        write_variables(function.variables);
        if (output_.debug != nullptr) {
            output_.debug->begin_function(id);
        }
        write_block(function.body);
        code_.emit(Op::FunctionEnd);
    }

private:
    bool is(ValueId id, Native opcode) const {
        return id && module_[id].opcode == opcode;
    }

    void write_variables(BlockId block) {
        size_t count = 0;
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            begin_instruction(Op::Variable, id);
            code_.add(spirv::StorageClass::Function);
            end_instruction(module_[id].operands);
            write_aliasing(output_, id);
            ++count;
        }
        output_.check(local_variables, count);
    }

    void write_block(BlockId block) {
        write_until(block, {});
    }

    void write_until(BlockId block, ValueId end) {
        for (ValueId id = module_[block].first; id != end; id = module_[id].next) {
            const ir::Opcode opcode = module_[id].opcode;
            if (output_.debug != nullptr) {
                write_debug_information(id);
            }
            if (opcode.is_spirv()) {
                write_leaf(id);
            } else if (opcode.is_glsl()) {
                write_extended(id);
            } else if (opcode != Native::Loop) {
                write_native(id);
            } else if (!write_loop(id)) {
                return;
            }
        }
    }

    void write_debug_information(ValueId id) {
        const bool has_no_code = is(id, Native::Parameter) || is(id, Native::Result) || is(id, Native::Alias);
        // Nothing may stand between a merge instruction and its branch.
        if (has_no_code || code_.size() == end_of_loop_merge_) {
            return;
        }
        output_.debug->mark(id, flow_.current_label());
        if (is(id, Native::Declare)) {
            output_.debug->declare(module_[id].operands[0].value());
        }
    }

    void begin_instruction(Op op, ValueId id) {
        output_.span = module_.span(id);
        code_.begin(op);
        if (const ir::TypeId type = module_[id].type) {
            code_.add(id_of(output_, type));
            code_.add(define(output_, id));
        }
    }

    void end_instruction(ir::Operands operands) {
        for (const ir::Operand& operand : operands) {
            code_.add(word_of(output_, operand));
        }
        output_.check(instruction_words, code_.end());
    }

    void write_alias(ValueId id) {
        memory_.value_ids[id.index()] = word_of(output_, module_[id].operands[0]);
    }

    void write_leaf(ValueId id) {
        Op op = module_[id].opcode.as_spirv();
        if ((op == Op::Image || op == Op::SampledImage) && is_bare_buffer(output_, module_.type_of(id))) {
            write_alias(id);
            return;
        }
        // Among the globals it is no code.
        if (op == Op::Undef) {
            const uint32_t type = id_of(output_, module_[id].type);
            memory_.globals.emit(Op::Undef, type, define(output_, id));
            return;
        }
        // SPIR-V 1.6 deprecates OpKill, and this is what replaces it.
        if (op == Op::Kill && output_.version >= 0x10600) {
            op = Op::TerminateInvocation;
        }
        // The type comes first, since it may choose among the capabilities that allow the operation.
        begin_instruction(op, id);
        memory_.requirements.add_for(op);
        end_instruction(module_[id].operands);
    }

    void write_extended(ValueId id) {
        if (output_.glsl_set == 0) {
            output_.glsl_set = output_.new_id();
        }
        begin_instruction(Op::ExtInst, id);
        code_.add(output_.glsl_set);
        code_.add(module_[id].opcode.as_glsl());
        end_instruction(module_[id].operands);
    }

    void write_native(ValueId id) {
        const ir::Operands operands = module_[id].operands;
        switch (module_[id].opcode.as_native()) {
            case Native::Declare:
            case Native::Parameter:
            case Native::Result:
                break;
            case Native::Alias:
                write_alias(id);
                break;
            case Native::Call:
                begin_instruction(Op::FunctionCall, id);
                code_.add(memory_.function_ids[operands[0].function().index()]);
                end_instruction(operands.subspan(1));
                break;
            case Native::Inline:
            case Native::InlineExtended:
                if (write_inline_instruction(output_, id)) {
                    flow_.begin_block(output_.new_id());
                }
                break;
            case Native::If:
                write_if(id);
                break;
            case Native::Switch:
            case Native::Breakable:
                write_switch(id);
                break;
            case Native::Exit:
            case Native::Next:
                code_.emit(Op::Branch, link_jump(id));
                break;
            case Native::NextIf:
                write_test(operands);
                break;
            default:
                assert(false && "the module has not been legalised");
        }
    }

    TargetId target_of(ValueId jump) const {
        const ValueId region = module_[jump].operands[0].value();
        return is(jump, Native::Exit) ? flow_.merge_of(region) : flow_.next_of(region);
    }

    uint32_t link_jump(ValueId jump) {
        return flow_.link(target_of(jump), module_[jump].operands.subspan(1));
    }

    /// Where a side of an `If` leads, if the branch can go there at once.
    TargetId shortcut_of(BlockId side, ValueId region) const {
        const ValueId first = module_[side].first;
        const bool is_jump = is(first, Native::Exit) || is(first, Native::Next);
        return is_jump && (output_.saves_blocks || module_[first].operands[0].value() == region) ? target_of(first)
                                                                                                 : TargetId();
    }

    void write_if(ValueId id) {
        const ir::Operands operands = module_[id].operands;
        const uint32_t condition = word_of(output_, operands[0]);
        const BlockId if_true = operands[1].block();
        const BlockId if_false = operands[2].block();
        const TargetId merge = flow_.open_region(id);
        const TargetId false_target = shortcut_of(if_false, id);
        TargetId true_target = shortcut_of(if_true, id);
        // The two labels must differ, or a phi could not tell the sides apart.
        if (true_target == false_target) {
            true_target = {};
        }
        const uint32_t true_label = true_target ? link_jump(module_[if_true].first) : output_.new_id();
        const uint32_t false_label = false_target ? link_jump(module_[if_false].first) : output_.new_id();
        // Paths that never join again need no selection: one breaks or continues, and the other goes on.
        const bool only_leaves = true_target && false_target && (true_target == merge || false_target == merge);
        const spirv::SelectionControl control = selection_control(module_[id].flags);
        if (!only_leaves || control != spirv::SelectionControl::None) {
            code_.emit(Op::SelectionMerge, flow_.label(merge), control);
        }
        code_.emit(Op::BranchConditional, condition, true_label, false_label);
        if (!true_target) {
            flow_.begin_block(true_label);
            write_block(if_true);
        }
        if (!false_target) {
            flow_.begin_block(false_label);
            write_block(if_false);
        }
        flow_.begin_block(merge);
    }

    /// A breakable block is a switch that has only a default.
    void write_switch(ValueId id) {
        const ir::Operands operands = module_[id].operands;
        const TargetId merge = flow_.open_region(id);
        const TargetId first_clause(merge.index() + 1);
        for (const ir::Operand& operand : operands) {
            if (operand.kind == OperandKind::Block) {
                flow_.add_target({});
            }
        }
        code_.emit(Op::SelectionMerge, flow_.label(merge), selection_control(module_[id].flags));
        if (is(id, Native::Breakable)) {
            code_.emit(Op::Switch, id_of(output_, output_.zero), flow_.link(first_clause, {}));
        } else {
            write_dispatch(id, merge, first_clause);
        }
        TargetId clause = first_clause;
        for (const ir::Operand& operand : operands) {
            if (operand.kind == OperandKind::Block) {
                const TargetId next(clause.index() + 1);
                flow_.set_next(id, next);
                if (flow_.is_linked(clause)) {
                    flow_.begin_block(clause);
                    write_block(operand.block());
                }
                clause = next;
            }
        }
        flow_.begin_block(merge);
    }

    void write_dispatch(ValueId id, TargetId merge, TargetId clause) {
        const ir::Operands operands = module_[id].operands;
        const bool is_wide = bit_width(module_.type_of(operands[0].value()).scalar) == 64;
        begin_instruction(Op::Switch, id);
        code_.add(word_of(output_, operands[0]));
        const size_t default_at = code_.size();
        code_.add(flow_.label(merge));
        size_t count = 0;
        for (const ir::Operand& operand : operands.subspan(1)) {
            if (operand.kind == OperandKind::Block) {
                clause = TargetId(clause.index() + 1);
            } else if (operand.kind == OperandKind::Literal) {
                code_[default_at] = flow_.link(clause, {});
            } else {
                const uint64_t bits = module_.scalar(operand.value()).bits;
                code_.add(bits);
                if (is_wide) {
                    code_.add(bits >> 32U);
                }
                code_.add(flow_.link(clause, {}));
                ++count;
            }
        }
        code_.end();
        output_.check(switch_labels, count);
    }

    /// Whether a block becomes one of SPIR-V's, which ends in a `kind` that names `loop`.
    bool is_straight(BlockId block, Native kind, ValueId loop) const {
        for (const ValueId id : ir::InstructionsOf(module_, block)) {
            if (is(id, Native::Inline) || ir::effects_of(module_[id].opcode).has(ir::Effect::Region)) {
                return false;
            }
        }
        return passes::is_jump(module_, module_[block].last, kind, loop);
    }

    /// Returns false if the init never gets to the loop, so that nothing after it runs.
    bool write_loop(ValueId id) {
        const ir::Operands parts = module_[id].operands;
        const BlockId body_block = parts[ir::LoopBody].block();
        const BlockId step_block = parts[ir::LoopStep].block();
        const bool joins_step = output_.saves_blocks && is_straight(body_block, Native::Next, id) &&
                                !is(module_[step_block].first, Native::Parameter);
        const TargetId merge = flow_.open_region(id);
        const TargetId header = flow_.add_target(module_[parts[ir::LoopCondition].block()].first);
        const TargetId body = flow_.add_target(module_[body_block].first);
        const TargetId step = joins_step ? body : flow_.add_target(module_[step_block].first);
        flow_.set_next(id, header);
        write_block(parts[ir::LoopInit].block());
        if (!flow_.is_linked(header)) {
            return false;
        }

        const size_t phis = flow_.begin_header(header);
        flow_.set_next(id, body);
        write_condition(id, step);
        if (!flow_.is_linked(body)) {
            flow_.begin_block(flow_.label(step));
            flow_.close_idle_header(header, phis);
            flow_.begin_block(merge);
            return true;
        }

        flow_.begin_block(body);
        flow_.set_next(id, step);
        write_until(body_block, joins_step ? module_[body_block].last : ValueId());
        if (!joins_step) {
            flow_.begin_block(step);
        }
        flow_.set_next(id, header);
        write_block(step_block);
        flow_.close_header(header, phis);
        flow_.begin_block(merge);
        return true;
    }

    void write_condition(ValueId loop, TargetId step) {
        const ir::Operands parts = module_[loop].operands;
        const BlockId condition = parts[ir::LoopCondition].block();
        const ValueId last = module_[condition].last;
        const bool is_in_header = output_.saves_blocks && (is_straight(condition, Native::NextIf, loop) ||
                                                           is_straight(condition, Native::Next, loop));
        if (is_in_header) {
            write_until(condition, last);
        }
        write_loop_merge(flow_.merge_of(loop), step, parts.subspan(ir::LoopControl));
        end_of_loop_merge_ = code_.size();
        if (is_in_header) {
            write_native(last);
            return;
        }
        // The header ends at once, in the condition's own jump if that is all there is.
        if (!passes::is_jump(module_, module_[condition].first, Native::Next, loop)) {
            const uint32_t label = output_.new_id();
            code_.emit(Op::Branch, label);
            flow_.begin_block(label);
        }
        write_block(condition);
    }

    void write_loop_merge(TargetId merge, TargetId step, ir::Operands control) {
        code_.begin(Op::LoopMerge);
        code_.add(flow_.label(merge));
        code_.add(flow_.label(step));
        if (control.empty()) {
            code_.add(no_control);
        }
        end_instruction(control);
    }

    void write_test(ir::Operands operands) {
        const ValueId loop = operands[0].value();
        const ir::Operands values = operands.subspan(2);
        const size_t count = flow_.receiver_count(flow_.next_of(loop));
        const uint32_t condition = word_of(output_, operands[1]);
        const uint32_t next = flow_.link(flow_.next_of(loop), values.first(count));
        code_.emit(Op::BranchConditional, condition, next, flow_.link(flow_.merge_of(loop), values.subspan(count)));
    }

    Output& output_;
    const ir::Module& module_;
    SpirvMemory& memory_;
    Section& code_;
    Flow flow_;
    size_t end_of_loop_merge_ = 0;
};

}  // namespace

void write_function(Output& output, ir::FunctionId function) {
    FunctionWriter(output).write(function);
}

}  // namespace sheen::write
