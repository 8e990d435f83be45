#include "passes/legalize/private_copies.h"

#include "passes/analysis/pointer_operands.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/global_variables.h"

namespace sheen::passes {

using ir::ValueId;
using spirv::StorageClass;

ValueId PrivateCopies::add(ValueId variable) {
    const ValueId copy = add_global_variable(module_, StorageClass::Private, pointee_of(module_, variable),
                                             declared_name(module_, variable), module_.span(variable), variable);
    module_[copy].operands = module_[variable].operands;
    copies_.push_back(module_.arena, {variable, copy});
    return copy;
}

void PrivateCopies::redirect_code() {
    if (copies_.empty()) {
        return;
    }
    // A copy stands for itself too, since a chain may start from one that is already redirected, or from a later one.
    const std::span<ValueId> replacements = module_.arena.make_array<ValueId>(module_.value_count());
    for (const Copy& copy : copies_) {
        replacements[copy.original.index()] = copy.variable;
        replacements[copy.variable.index()] = copy.variable;
    }
    for (uint32_t index = 0; index < replacements.size(); ++index) {
        const ValueId id(index);
        visit_pointer_operands(module_[id], [&](ir::Operand& pointer) {
            if (const ValueId copy = pointer.value() ? replacements[pointer.word] : ValueId()) {
                pointer = copy;
            }
        });
        if (is_access_chain(module_[id].opcode) && module_[id].block && replacements[root_of(module_, id).index()]) {
            const ir::TypeId pointer = module_.types.pointer(StorageClass::Private, pointee_of(module_, id));
            module_[id].type = pointer;
        }
    }
}

ValueId make_private(ir::Module& module, ValueId variable) {
    PrivateCopies copies(module);
    const ValueId copy = copies.add(variable);
    copies.redirect_code();
    return copy;
}

}  // namespace sheen::passes
