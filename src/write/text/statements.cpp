#include "write/text/statements.h"

#include <algorithm>

#include "passes/analysis/walk.h"
#include "write/text/expressions.h"
#include "write/text/operators.h"

namespace sheen::write::text {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;
using spirv::Op;

class BodyWriter {
public:
    explicit BodyWriter(Context& context)
        : context_(context), module_(context.module), plan_(*context.plan), out_(context.out), names_(context.names) {}

    void write(ir::FunctionId id) {
        const ir::Function& function = module_[id];
        for (const ValueId variable : ir::InstructionsOf(module_, function.variables)) {
            declare_first(variable);
        }
        write_statements(function.body);
        const ValueId last = module_[function.body].last;
        if (module_[last].opcode != Op::Return || has_pattern(module_[last])) {
            write_terminator(last);
        }
        // Compilers refuse a function with a result and no `return`, even if it never ends.
        if (module_.types[function.result].kind != ir::TypeKind::Void && !plan_[id].returns_value) {
            const std::string_view name = names_.invent("undefined");
            out_.begin_line();
            context_.spell_declaration(last, function.result, name, function.flags);
            out_ << ";\n";
            out_.begin_line() << "return " << name << ";\n";
        }
    }

private:
    ValueId operand(ValueId id, size_t index) const {
        return module_[id].operands[index].value();
    }

    BlockId part(ValueId region, size_t index) const {
        return module_[region].operands[index].block();
    }

    bool is_like_wgsl() const {
        return context_.grammar.is_like_wgsl;
    }

    bool is_written(ValueId id) const {
        return plan_[id].role == Role::Statement || plan_[id].role == Role::Temporary;
    }

    bool ends_in(BlockId block, Native jump, ValueId region) const {
        return passes::is_jump(module_, module_[block].last, jump, region);
    }

    std::string_view name(ValueId value) {
        constexpr std::string_view fallback = "tmp";
        const std::string_view chosen = names_.invent(source_name(module_, value, fallback));
        names_.bind(value, chosen);
        return chosen;
    }

    void declare(ValueId value) {
        const bool is_variable = module_[value].opcode == Native::Variable;
        const ir::TypeId type = is_variable ? module_.type_of(value).element : module_[value].type;
        context_.spell_declaration(value, type, name(value), declared_flags(module_, plan_, value));
    }

    void declare_first(ValueId variable) {
        const ValueId home = plan_[variable].home;
        if (home && module_[home].opcode == Native::Parameter) {
            names_.bind(variable, names_[home]);
        }
        if (home || !plan_[variable].is_used) {
            return;
        }
        out_.begin_line();
        declare(variable);
        if (!module_[variable].operands.empty()) {
            out_ << " = ";
            write_value(context_, operand(variable, 0));
        }
        out_ << ";\n";
    }

    /// A statement that is no region, without its semicolon.
    void write_simple(ValueId id) {
        if (plan_[id].role == Role::Temporary) {
            declare(id);
            out_ << " = ";
            write_definition(context_, id);
        } else if (const ValueId variable = declared_variable(module_, plan_, id)) {
            declare(variable);
            write_initializer(id);
        } else {
            write_definition(context_, id);
        }
    }

    void write_initializer(ValueId declaration) {
        if (module_[declaration].opcode == Op::Store) {
            out_ << " = ";
            write_value(context_, operand(declaration, 1));
        }
    }

    /// All but the terminator.
    void write_statements(BlockId block) {
        for (ValueId id = plan_[block].first_statement; id; id = plan_[id].next_statement) {
            write_statement(id);
        }
    }

    void write_statement(ValueId id) {
        switch (module_[id].opcode.as_native()) {
            case Native::If:
                return write_if(id);
            case Native::Switch:
                return write_switch(id);
            case Native::Loop:
                return write_loop(id);
            case Native::Breakable:
                return write_breakable(id);
            default:
                break;
        }
        if (module_[id].opcode != Native::Result || !is_written(module_[id].previous)) {
            out_.begin_line();
            write_simple(id);
            out_ << ";\n";
        }
    }

    /// The result that leaving an `If` assigns, or none.
    ValueId assigned_result(ValueId region) const {
        const ValueId next = module_[region].next;
        return module_[next].opcode == Native::Result && is_written(next) ? next : ValueId();
    }

    void write_terminator(ValueId id) {
        const ir::Opcode opcode = module_[id].opcode;
        if (opcode == Native::Exit && module_[operand(id, 0)].opcode == Native::If) {
            if (const ValueId result = assigned_result(operand(id, 0))) {
                out_.begin_line() << names_[result] << " = ";
                write_value(context_, operand(id, 1));
                out_ << ";\n";
            }
        } else if (opcode == Native::Exit || opcode == Native::Next) {
            out_.begin_line() << (opcode == Native::Exit ? "break;\n" : "continue;\n");
        } else if (opcode == Native::NextIf) {
            out_.begin_line() << "if (";
            write_negation(context_, operand(id, 1), Precedence::Assignment);
            out_ << ')';
            out_.open_brace();
            out_.begin_line() << "break;\n";
            out_.close_brace() << '\n';
        } else if (opcode != Op::Unreachable) {
            out_.begin_line();
            write_definition(context_, id);
            out_ << ";\n";
        }
    }

    /// A block whose last jump goes without saying if it is the `implied` one of `region`.
    void write_block(BlockId block, Native implied, ValueId region) {
        write_statements(block);
        if (!ends_in(block, implied, region)) {
            write_terminator(module_[block].last);
        }
    }

    /// Leaves the line of the closing brace open.
    void write_braced(BlockId block, Native implied, ValueId region) {
        const uint32_t scope = names_.open_scope();
        out_.open_brace();
        write_block(block, implied, region);
        out_.close_brace();
        names_.close_scope(scope);
    }

    /// Whether a side of an `If` ends in nothing that is written.
    bool ends_silently(BlockId side, ValueId region) const {
        return module_[module_[side].last].opcode == Op::Unreachable ||
               (ends_in(side, Native::Exit, region) && !assigned_result(region));
    }

    bool is_empty(BlockId side, ValueId region) const {
        return plan_[side].statement_count == 0 && ends_silently(side, region);
    }

    /// The `If` that is all there is in a side of another, or none.
    ValueId only_if(BlockId side, ValueId region) const {
        if (plan_[side].statement_count != 1 || !ends_silently(side, region)) {
            return {};
        }
        const ValueId id = plan_[side].first_statement;
        return module_[id].opcode == Native::If ? id : ValueId();
    }

    void write_if(ValueId id) {
        if (const ValueId result = assigned_result(id)) {
            out_.begin_line();
            declare(result);
            out_ << ";\n";
        }
        out_.begin_line();
        while (id) {
            const bool is_turned = is_empty(part(id, 1), id) && !is_empty(part(id, 2), id);
            out_ << "if (";
            if (is_turned) {
                write_negation(context_, operand(id, 0), Precedence::Assignment);
            } else {
                write_value(context_, operand(id, 0));
            }
            out_ << ')';
            write_braced(part(id, is_turned ? 2 : 1), Native::None, id);
            const BlockId other = part(id, is_turned ? 1 : 2);
            const ValueId chained = only_if(other, id);
            if (chained) {
                out_ << " else ";
            } else if (!is_empty(other, id)) {
                out_ << " else";
                write_braced(other, Native::None, id);
            }
            id = chained;
        }
        out_ << '\n';
    }

    [[gnu::cold]] void write_switch(ValueId id) {
        out_.begin_line() << "switch (";
        write_value(context_, operand(id, 0));
        out_ << ')';
        out_.open_brace();
        const ir::Operands operands = module_[id].operands.subspan(1);
        size_t first_label = 0;
        for (size_t index = 0; index < operands.size(); ++index) {
            if (operands[index].kind == ir::OperandKind::Block) {
                const ir::Operands labels = operands.subspan(first_label, index - first_label);
                if (is_like_wgsl()) {
                    write_closed_clause(labels, operands[index].block(), id);
                } else {
                    write_clause(labels, operands[index].block(), id);
                }
                first_label = index + 1;
            }
        }
        if (is_like_wgsl() && std::ranges::count(operands, ir::OperandKind::Literal, &ir::Operand::kind) == 0) {
            out_.begin_line() << "default: {}\n";
        }
        out_.close_brace() << '\n';
    }

    /// It has a list of labels, and needs no `break`.
    void write_closed_clause(ir::Operands labels, BlockId block, ValueId region) {
        if (labels.empty()) {
            return;
        }
        out_.begin_line() << (labels.size() > 1 || labels[0].is_value() ? "case " : "");
        for (const ir::Operand& label : labels) {
            if (label.is_value()) {
                write_value(context_, label.value());
            }
            out_ << (label.is_value() ? "" : "default") << (&label == &labels.back() ? ":" : ", ");
        }
        write_braced(block, Native::Exit, region);
        out_ << '\n';
    }

    void write_clause(ir::Operands labels, BlockId block, ValueId region) {
        const bool is_braced = plan_[block].declares;
        for (const ir::Operand& label : labels) {
            out_.begin_line() << (label.is_value() ? "case " : "default");
            if (label.is_value()) {
                write_value(context_, label.value());
            }
            out_ << (is_braced && &label == &labels.back() ? ": " : ":\n");
        }
        if (is_braced) {
            (labels.empty() ? out_.begin_line() : out_) << "{\n";
        }
        const uint32_t scope = names_.open_scope();
        out_.indent();
        write_block(block, Native::Next, region);
        // The last label must be followed by a statement, and HLSL must see that no clause falls through.
        if ((plan_[block].statement_count == 0 || !context_.grammar.is_like_glsl) &&
            module_[module_[block].last].opcode == Op::Unreachable) {
            out_.begin_line() << "break;\n";
        }
        out_.outdent();
        names_.close_scope(scope);
        if (is_braced) {
            out_.begin_line() << "}\n";
        }
    }

    [[gnu::cold]] void write_breakable(ValueId id) {
        if (is_like_wgsl()) {
            out_.begin_line() << "loop";
            write_braced(part(id, 0), Native::None, id);
            out_ << '\n';
            return;
        }
        if (!context_.grammar.counts_loops) {
            out_.begin_line() << "do";
            write_braced(part(id, 0), Native::Exit, id);
            out_ << " while (false);\n";
            return;
        }
        const uint32_t scope = names_.open_scope();
        const std::string_view counter = names_.invent("once");
        out_.begin_line() << "for (int " << counter << " = 0; " << counter << " < 1; " << counter << "++)";
        write_braced(part(id, 0), Native::Exit, id);
        out_ << '\n';
        names_.close_scope(scope);
    }

    /// Whether the statements of a loop's init can be joined by commas.
    bool fits_header(BlockId init) const {
        if (is_like_wgsl() && plan_[init].statement_count > 1) {
            return false;
        }
        if (plan_[init].has_region || !plan_[init].declares || plan_[init].statement_count == 1) {
            return !plan_[init].has_region;
        }
        ValueId first;
        for (ValueId id = plan_[init].first_statement; id; id = plan_[id].next_statement) {
            const ValueId variable = declared_variable(module_, plan_, id);
            first = first ? first : variable;
            if (!variable || module_[variable].type != module_[first].type ||
                declared_flags(module_, plan_, variable) != declared_flags(module_, plan_, first) ||
                module_.types[module_.type_of(variable).element].kind == ir::TypeKind::Array) {
                return false;
            }
        }
        return true;
    }

    void write_joined(BlockId block) {
        bool is_first = true;
        for (ValueId id = plan_[block].first_statement; id; id = plan_[id].next_statement) {
            out_ << (is_first ? "" : ", ");
            if (is_first || !plan_[block].declares) {
                write_simple(id);
            } else {
                out_ << name(operand(id, 0));
                write_initializer(id);
            }
            is_first = false;
        }
    }

    void write_loop(ValueId id) {
        const BlockId init = part(id, ir::LoopInit);
        const bool is_entered = ends_in(init, Native::Next, id);
        const bool joins_init = is_entered && plan_[id].form != LoopForm::TestLast && fits_header(init);
        if (!joins_init) {
            write_block(init, Native::Next, id);
        }
        if (!is_entered) {
            return;
        }
        if (plan_[id].form == LoopForm::TestLast) {
            out_.begin_line() << "do";
            write_braced(part(id, ir::LoopBody), Native::Next, id);
            out_ << " while (";
            write_value(context_, operand(module_[part(id, ir::LoopStep)].last, 1));
            out_ << ");\n";
            return;
        }
        const uint32_t scope = names_.open_scope();
        const BlockId condition = part(id, ir::LoopCondition);
        const ValueId test = module_[condition].last;
        const bool joins_test = plan_[condition].statement_count == 0 && module_[test].opcode == Native::NextIf;
        write_header(id, joins_init && plan_[init].statement_count != 0, joins_test ? operand(test, 1) : ValueId());
        out_.open_brace();
        if (!joins_test) {
            write_block(condition, Native::Next, id);
        }
        write_block(part(id, ir::LoopBody), Native::Next, id);
        if (plan_[id].form == LoopForm::StepInBody && ends_in(part(id, ir::LoopBody), Native::Next, id)) {
            write_block(part(id, ir::LoopStep), Native::Next, id);
        }
        out_.close_brace() << '\n';
        names_.close_scope(scope);
    }

    void write_header(ValueId loop, bool has_init, ValueId test) {
        const BlockId step = part(loop, ir::LoopStep);
        const bool has_step = plan_[loop].form == LoopForm::StepInHeader && plan_[step].statement_count != 0;
        const bool is_for = has_init || has_step;
        out_.begin_line() << (is_for ? "for (" : "while (");
        if (has_init) {
            write_joined(part(loop, ir::LoopInit));
        }
        if (is_for) {
            out_ << (test || is_like_wgsl() ? "; " : ";");
        }
        if (test) {
            write_value(context_, test);
        } else if (!is_for || is_like_wgsl()) {
            out_ << "true";
        }
        if (is_for) {
            out_ << (has_step ? "; " : ";");
        }
        if (has_step) {
            write_joined(step);
        }
        out_ << ')';
    }

    Context& context_;
    const ir::Module& module_;
    const Plan& plan_;
    Output& out_;
    Names& names_;
};

}  // namespace

std::string_view source_name(const ir::Module& module, ValueId value, std::string_view fallback) {
    const ir::Declaration* declaration = module.declaration(value);
    return declaration == nullptr || declaration->name.empty() ? fallback : declaration->name;
}

ir::Flags declared_flags(const ir::Module& module, const Plan& plan, ValueId value) {
    ir::Flags flags = module[value].flags;
    if (plan[value].is_precise) {
        flags.add(ir::Flag::Precise);
    }
    return flags;
}

void write_body(Context& context, ir::FunctionId function) {
    BodyWriter(context).write(function);
}

}  // namespace sheen::write::text
