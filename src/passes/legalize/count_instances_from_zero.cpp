#include "passes/legalize/count_instances_from_zero.h"

#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::BuiltIn;
using spirv::Decoration;

ValueId add_first_instance(ir::Builder& builder, std::string_view uniform_name) {
    const ir::TypeId type = builder.types.numeric(ScalarKind::Int32);
    if (uniform_name.empty()) {
        return need_builtin(builder.module, spirv::StorageClass::Input, BuiltIn::BaseInstance, type, "gl_BaseInstance");
    }
    return add_global_variable(builder.module, spirv::StorageClass::UniformConstant, type, uniform_name, builder.span);
}

}  // namespace

void count_instances_from_zero(ir::Module& module, std::string_view uniform_name) {
    const ValueId variable = find_builtin(module, spirv::StorageClass::Input, BuiltIn::InstanceIndex).variable;
    if (!variable) {
        return;
    }
    set_decoration(module, variable, Decoration::BuiltIn, static_cast<uint32_t>(BuiltIn::InstanceId));
    ir::Builder builder(module);
    ValueId first;
    const uint32_t count = module.value_count();
    for (uint32_t index = 0; index < count; ++index) {
        const ValueId id(index);
        const ir::Instruction load = module[id];
        if (!load.block || load.opcode != spirv::Op::Load || load.operands[0].value() != variable) {
            continue;
        }
        build_before(builder, id);
        first = first ? first : add_first_instance(builder, uniform_name);
        const ValueId from_zero = builder.load(variable);
        const ValueId offset = builder.convert(builder.load(first), module.types[load.type].scalar);
        module.replace(id, builder.emit(spirv::Op::IAdd, load.type, {from_zero, offset}));
    }
}

}  // namespace sheen::passes
