#include "passes/legalize/hide_stray_indices.h"

#include <algorithm>

#include "passes/analysis/find_instructions.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;
using spirv::StorageClass;

class IndexHider : Rewriter {
public:
    using Rewriter::Rewriter;

    /// Few modules have a stray index, and only to hide one must the function be known.
    void run() {
        bool has_stray = false;
        for (const ValueId id : find_instructions(
                 module, {Op::AccessChain, Op::InBoundsAccessChain, Op::VectorExtractDynamic, Op::VectorInsertDynamic},
                 module.arena)) {
            for_each_stray(id, [&](ir::Operand& /*step*/, ir::TypeId /*whole*/) { has_stray = true; });
        }
        if (has_stray) {
            hide_all();
        }
    }

private:
    [[gnu::cold]] void hide_all() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            function = ir::FunctionId(index);
            walk(module, module[function].body, [this](ValueId user) {
                for_each_stray(user,
                               [&](ir::Operand& step, ir::TypeId whole) { step = hide(user, step.value(), whole); });
            });
        }
    }

    /// A global variable that is never written is declared `const`.
    bool may_be_const(ValueId id) const {
        return module[id].opcode == Native::Variable && !module[id].operands.empty() &&
               module.type_of(id).storage == StorageClass::Private;
    }

    /// Whether the text of a value may be a constant expression. Only a short one is recognised.
    bool is_folded(ValueId id, unsigned depth = 4) const {
        const ir::Operands operands = module[id].operands;
        const auto is_folded_part = [&](const ir::Operand& part) {
            return part.kind == ir::OperandKind::Literal || (part.is_value() && is_folded(part.value(), depth - 1));
        };
        return module.is_constant(id) || may_be_const(id) ||
               (depth != 0 && module[id].block != module.globals && !operands.empty() &&
                std::ranges::all_of(operands, is_folded_part));
    }

    bool may_stray(ValueId index, ir::TypeId whole) const {
        ValueId number = index;
        if (module[number].opcode == Op::Load && may_be_const(operand(number, 0))) {
            number = operand(operand(number, 0), 0);
        }
        if (module[number].opcode == Native::SpecializationConstant) {
            number = operand(number, 0);
        }
        if (module[number].opcode != Native::Constant) {
            return is_folded(index);
        }
        const bool is_array = types[whole].kind == TypeKind::Array;
        return module.scalar(number).bits >=
               (is_array ? known_length(module, whole).value_or(INT32_MAX) : types[whole].count);
    }

    ValueId hide(ValueId user, ValueId index, ir::TypeId whole) {
        const ValueId length = types[whole].length;
        const ir::Struct* element = types[types.innermost_element(whole)].structure;
        const bool is_resource = is_handle(types[types.innermost_element(whole)]) ||
                                 (element != nullptr && element->role != ir::StructRole::Plain);
        const bool is_in_buffer = is_access_chain(module[user].opcode) &&
                                  module.type_of(user).storage == StorageClass::StorageBuffer && !is_resource;
        if (module.is_constant(index) && !is_in_buffer && (!length || module.is_constant(length))) {
            return int_constant(0);
        }
        // Not every version can choose a resource by a variable.
        if (is_resource) {
            return index;
        }
        go_before(user);
        const ValueId variable = local_variable(type_of(index), "index");
        store(variable, index);
        return load(variable);
    }

    /// Visits each index of `user` that may stray, with the type that it selects from.
    template <typename Visit>
    void for_each_stray(ValueId user, const Visit& visit) {
        const ir::Opcode opcode = module[user].opcode;
        const bool is_chain = is_access_chain(opcode);
        if (!is_chain && opcode != Op::VectorExtractDynamic && opcode != Op::VectorInsertDynamic) {
            return;
        }
        ir::TypeId type = is_chain ? pointee_of(module, operand(user, 0)) : type_of(operand(user, 0));
        const std::span<ir::Operand> steps = module[user].operands.subspan(opcode == Op::VectorInsertDynamic ? 2 : 1);
        for (ir::Operand& step : steps) {
            if (types[type].kind == TypeKind::Struct) {
                type = types.part(type, static_cast<uint32_t>(module.scalar(step.value()).bits));
                continue;
            }
            if (may_stray(step.value(), type)) {
                visit(step, type);
            }
            type = types[type].element;
        }
    }
};

}  // namespace

void hide_stray_indices(ir::Module& module) {
    IndexHider(module).run();
}

}  // namespace sheen::passes
