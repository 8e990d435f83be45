#include "passes/legalize/split_else_chains.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "passes/analysis/uses.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/build_loops.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::ValueId;

constexpr size_t longest_chain = 8;

void store_choice(Rewriter& builder, ValueId choice, ValueId variable) {
    ir::Module& module = builder.module;
    for (size_t side = 1; side <= 2; ++side) {
        const ValueId end = module[module[choice].operands[side].block()].last;
        if (!is_jump(module, end, Native::Exit, choice)) {
            continue;
        }
        const ValueId value = builder.operand(end, 1);
        builder.become(end, Native::Exit, {choice});
        if (value == module[end].previous && module[value].opcode == Native::Result) {
            store_choice(builder, module[value].previous, variable);
            module.remove(value);
        } else {
            builder.go_before(end);
            builder.store(variable, value);
        }
    }
}

class Splitter : Rewriter {
public:
    using Rewriter::Rewriter;

    void run(ir::FunctionId own_function) {
        function = own_function;
        std::vector<ValueId> links;
        std::vector<bool> is_link(module.value_count());
        for (const ValueId id : code_in_order(module, function)) {
            links.clear();
            for (ValueId link = id; is_if(link) && !is_link[link.index()]; link = last_of_else(link)) {
                is_link[link.index()] = true;
                links.push_back(link);
            }
            if (links.size() >= 2 * longest_chain && is_receiver(module, module[id].next)) {
                spill_choice(*this, module[id].next);
            }
            // From the end, so that each cut moves only a short chain, and puts it before those of the earlier cuts.
            size_t end = links.size();
            for (size_t index = end; index-- > longest_chain;) {
                end = end - index >= longest_chain && cut(id, links[index - 1]) ? index : end;
            }
        }
    }

private:
    bool is_if(ValueId id) const {
        return id && module[id].opcode == Native::If;
    }

    BlockId else_of(ValueId link) const {
        return module[link].operands[2].block();
    }

    ValueId last_of_else(ValueId link) const {
        const ValueId end = module[else_of(link)].last;
        if (!is_jump(module, end, Native::Exit, link) && module[end].opcode != spirv::Op::Unreachable) {
            return {};
        }
        const ValueId last = module[end].previous;
        // A value that the chain passes on must be that of the next link.
        if (module[end].operands.size() > 1) {
            return operand(end, 1) == last && is_receiver(module, last) ? module[last].previous : ValueId();
        }
        return last;
    }

    /// Whether the last `else` needs a value or a declaration from one before it.
    bool depends_on_chain(ValueId head, ValueId last) const {
        std::vector<ir::Operand> defined;
        for (ValueId link = head; link != last; link = last_of_else(link)) {
            for (const ValueId id : ir::InstructionsOf(module, else_of(link))) {
                if (module[id].type || module[id].opcode == Native::Declare) {
                    defined.emplace_back(module[id].type ? id : operand(id, 0));
                }
            }
        }
        bool depends = false;
        walk(module, else_of(last), [&](ValueId id) {
            depends = depends || std::ranges::find_first_of(module[id].operands, defined) != module[id].operands.end();
        });
        return depends;
    }

    /// Moves the `else` of `last` behind the chain. Returns whether it could.
    bool cut(ValueId head, ValueId last) {
        if (depends_on_chain(head, last)) {
            return false;
        }
        go_before(head);
        const ValueId flag = local_variable(types.numeric(ScalarKind::Bool), "isUndecided");
        store(flag, bool_constant(false));
        go_after(head);
        const ValueId rest = open_if(*this, load(flag));
        store(flag, bool_constant(true));
        std::swap(module[rest].operands[1], module[last].operands[2]);
        become(module[module[rest].operands[1].block()].last, Native::Exit, {rest});
        for (ValueId link = head;; link = last_of_else(link)) {
            become(module[else_of(link)].last, Native::Exit, {link});
            if (link == last) {
                return true;
            }
        }
    }
};

}  // namespace

void spill_choice(Rewriter& builder, ValueId result) {
    if (builder.module[result].block) {
        const ValueId variable = builder.local_variable(builder.type_of(result), "chosen");
        store_choice(builder, builder.module[result].previous, variable);
        builder.become(result, spirv::Op::Load, {variable});
    }
}

void split_else_chains(ir::Module& module) {
    for (const ir::FunctionId function : order_calls(module, module.entry_points[0].function, module.arena)) {
        Splitter(module).run(function);
    }
}

}  // namespace sheen::passes
