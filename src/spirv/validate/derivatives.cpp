#include "base/arena_vector.h"
#include "spirv/validate/images.h"

// Derivatives and implicit levels of detail need neighbouring invocations: fragments, or the derivative groups of
// SPV_KHR_compute_shader_derivatives.

namespace sheen::spirv::validate {
namespace {

bool takes_derivatives(Op op) {
    return (op >= Op::DPdx && op <= Op::FwidthCoarse) || op == Op::ImageQueryLod ||
           access_traits(op).has(AccessTrait::ImplicitLod);
}

bool can_have_groups(const EntryPointView& entry) {
    return ModelSet{Model::GlCompute, Model::Mesh, Model::Task}.has(to_model(entry.model));
}

bool has_derivatives(const EntryPointView& entry) {
    return entry.model == ExecutionModel::Fragment ||
           (can_have_groups(entry) && (entry.find_mode(ExecutionMode::DerivativeGroupQuadsKHR) != nullptr ||
                                       entry.find_mode(ExecutionMode::DerivativeGroupLinearKHR) != nullptr));
}

void refuse_derivatives(Validator& validator, const FunctionView& function, const EntryPointView& entry) {
    for (const Instruction& instruction : function.instructions) {
        if (!takes_derivatives(instruction.op)) {
            continue;
        }
        if (can_have_groups(entry)) {
            validator.fail(instruction,
                           "{} takes derivatives, so the entry point '{}' needs the execution mode "
                           "DerivativeGroupQuadsKHR or DerivativeGroupLinearKHR",
                           spell(instruction.op), entry.name);
        } else {
            validator.fail(instruction, "{} takes derivatives, which the {} execution model does not have",
                           spell(instruction.op), spell(to_model(entry.model)));
        }
    }
}

}  // namespace

void check_derivatives(Validator& validator) {
    // The entry points share one walk, so that each function is looked at once.
    const std::span<bool> is_seen = validator.arena.make_array<bool>(validator.outline.functions().size());
    ArenaVector<const FunctionView*> pending;
    const auto reach = [&](const FunctionView* function) {
        if (!is_seen[function->index]) {
            is_seen[function->index] = true;
            pending.push_back(validator.arena, function);
        }
    };
    for (const EntryPointView& entry : validator.outline.entry_points()) {
        if (entry.function != nullptr && !has_derivatives(entry)) {
            reach(entry.function);
        }
        while (!pending.empty()) {
            const FunctionView& function = *pending.back();
            pending.pop_back();
            refuse_derivatives(validator, function, entry);
            for (const FunctionView* callee : function.callees) {
                reach(callee);
            }
        }
    }
}

}  // namespace sheen::spirv::validate
