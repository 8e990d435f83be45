#include "passes/legalize/host_builtins.h"

#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/private_copies.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::BuiltIn;
using spirv::StorageClass;

/// None unless the code reads it.
ValueId find_input(ir::Module& module, BuiltIn builtin) {
    const ValueId variable = find_builtin(module, StorageClass::Input, builtin).variable;
    return variable && !find_pointer_uses(module, {&variable, 1}).empty() ? variable : ValueId();
}

class Supplier {
public:
    Supplier(ir::Module& module, std::span<const ir::Member> members)
        : module_(module), builder_(build_at_entry(module)) {
        const ir::Struct block = {host_block_name, module.arena.copy(members), ir::StructRole::Block};
        block_ = add_global_variable(module, StorageClass::Uniform, module.types.structure(module.arena.make(block)),
                                     "sheenBuiltins", builder_.span);
    }

    void replace(ValueId input, int32_t member) {
        if (input) {
            const ValueId copy = make_private(module_, input);
            builder_.store(copy, load_member(member, input));
            module_.remove(input);
        }
    }

    void add_base(ValueId input, int32_t member) {
        if (input) {
            const ValueId copy = make_private(module_, input);
            const ValueId index = builder_.load(input);
            builder_.store(
                copy, builder_.emit(spirv::Op::IAdd, builder_.type_of(index), {index, load_member(member, input)}));
        }
    }

private:
    ValueId load_member(int32_t member, ValueId input) {
        const ValueId value = builder_.load(builder_.access(block_, builder_.int_constant(member)));
        return builder_.convert(value, module_.types[pointee_of(module_, input)].scalar);
    }

    ir::Module& module_;
    ir::Builder builder_;
    ValueId block_;
};

void supply_bases(ir::Module& module, const HostBuiltins& target) {
    const ValueId bases[] = {find_input(module, BuiltIn::BaseVertex), find_input(module, BuiltIn::BaseInstance)};
    const bool reads_base = bases[0] || bases[1];
    const bool adds = target.counts_from_zero && (reads_base || target.adds_bases);
    const ValueId indices[] = {adds ? find_input(module, BuiltIn::VertexIndex) : ValueId(),
                               adds ? find_input(module, BuiltIn::InstanceIndex) : ValueId()};
    if (!reads_base && !indices[0] && !indices[1]) {
        return;
    }
    const ir::TypeId type = module.types.numeric(ScalarKind::Int32);
    const ir::Member members[] = {{{"baseVertex"}, type, 0}, {{"baseInstance"}, type, 4}};
    Supplier supplier(module, members);
    for (int32_t member = 0; member < 2; ++member) {
        supplier.replace(bases[member], member);
        supplier.add_base(indices[member], member);
    }
}

}  // namespace

void take_builtins_from_host(ir::Module& module, const HostBuiltins& target) {
    if (execution_model_of(module) == spirv::ExecutionModel::Vertex && !target.has_bases) {
        supply_bases(module, target);
    } else if (const ValueId count =
                   target.lacks_workgroup_count ? find_input(module, BuiltIn::NumWorkgroups) : ValueId()) {
        const ir::Member members[] = {{{"workgroupCount"}, module.types.numeric(ScalarKind::Uint32, 3), 0}};
        Supplier(module, members).replace(count, 0);
    }
}

}  // namespace sheen::passes
