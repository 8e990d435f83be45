#include "passes/legalize/hide_stray_indices.h"

#include <algorithm>

#include "passes/analysis/walk.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/rewriter.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::StorageClass;

class IndexHider : Rewriter {
public:
    using Rewriter::Rewriter;

    void run(ir::FunctionId id) {
        function = id;
        walk(module, module[id].body, [this](ValueId value) {
            const ir::Opcode opcode = module[value].opcode;
            if (is_access_chain(opcode)) {
                visit_steps(value, pointee_of(module, operand(value, 0)), module[value].operands.subspan(1));
            } else if (opcode == spirv::Op::VectorExtractDynamic || opcode == spirv::Op::VectorInsertDynamic) {
                visit_steps(value, type_of(operand(value, 0)), module[value].operands.last(1));
            }
        });
    }

private:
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
        if (module[number].opcode == spirv::Op::Load && may_be_const(operand(number, 0))) {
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

    void visit_steps(ValueId user, ir::TypeId type, std::span<ir::Operand> steps) {
        for (ir::Operand& step : steps) {
            if (types[type].kind == TypeKind::Struct) {
                type = types.part(type, static_cast<uint32_t>(module.scalar(step.value()).bits));
                continue;
            }
            if (may_stray(step.value(), type)) {
                step = hide(user, step.value(), type);
            }
            type = types[type].element;
        }
    }
};

}  // namespace

void hide_stray_indices(ir::Module& module) {
    IndexHider hider(module);
    for (uint32_t index = 0; index < module.function_count(); ++index) {
        hider.run(ir::FunctionId(index));
    }
}

}  // namespace sheen::passes
