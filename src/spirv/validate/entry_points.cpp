// The rules of `OpEntryPoint` itself. Those of its interface are elsewhere.

#include <algorithm>
#include <utility>

#include "base/sort.h"
#include "spirv/validate/execution_modes.h"

namespace sheen::spirv::validate {
namespace {

void check_signature(Validator& validator, const EntryPointView& entry_point) {
    constexpr Vuid rule = {"StandaloneSpirv-None-04633"};
    const Instruction& function = entry_point.function->declaration();
    if (validator.type(function.type).op != Op::TypeVoid) {
        validator.fail(*entry_point.declaration, rule, "an entry point must return void, not {}",
                       validator.describe(function.type));
    }
    const Instruction& signature = validator.definition(function.word(4));
    if (entry_point.model != ExecutionModel::Kernel && signature.word_count > 3) {
        validator.fail(*entry_point.declaration, rule, "only a kernel's entry point can have parameters");
    }
}

void check_vulkan_model(Validator& validator, const EntryPointView& entry_point, ModelSet earlier_models) {
    constexpr ModelSet nv_models = {Model::TaskNv, Model::MeshNv};
    constexpr ModelSet ext_models = {Model::Task, Model::Mesh};
    const Model model = to_model(entry_point.model);
    if ((nv_models.has(model) && earlier_models.has_any(ext_models)) ||
        (ext_models.has(model) && earlier_models.has_any(nv_models))) {
        validator.fail(*entry_point.declaration, Vuid{"StandaloneSpirv-MeshEXT-07102"},
                       "a module cannot have both the NV and the EXT kinds of task and mesh shaders");
    }
    if (validator.has(Capability::TileShadingQCOM) && model != Model::Fragment && model != Model::GlCompute) {
        validator.fail(*entry_point.declaration, Vuid{"StandaloneSpirv-TileShadingQCOM-10686"},
                       "the capability 'TileShadingQCOM' is only for compute and fragment shaders");
    }
}

void check_unique_names(Validator& validator) {
    ArenaVector<const EntryPointView*> sorted;
    for (const EntryPointView& entry_point : validator.outline.entry_points()) {
        sorted.push_back(validator.arena, &entry_point);
    }
    const auto is_less = [](const EntryPointView* left, const EntryPointView* right) {
        return std::pair(left->model, left->name) < std::pair(right->model, right->name);
    };
    sort(sorted, is_less);
    for (size_t index = 1; index < sorted.size(); ++index) {
        if (!is_less(sorted[index - 1], sorted[index])) {
            validator.fail(*sorted[index]->declaration, "another {} entry point is already named '{}'",
                           spell(to_model(sorted[index]->model)), sorted[index]->name);
        }
    }
}

}  // namespace

void check_entry_points(Validator& validator) {
    const std::span<ModelSet> function_models =
        validator.arena.make_array<ModelSet>(validator.outline.functions().size());
    ArenaVector<const EntryPointView*> distinct;
    ModelSet all_models;
    for (const EntryPointView& entry_point : validator.outline.entry_points()) {
        if (entry_point.function == nullptr) {
            validator.fail(*entry_point.declaration, "an entry point must be a function");
            continue;
        }
        const Model model = to_model(entry_point.model);
        if (function_models[entry_point.function->index].has(model)) {
            continue;
        }
        function_models[entry_point.function->index].add(model);
        distinct.push_back(validator.arena, &entry_point);
        check_signature(validator, entry_point);
        check_modes_of(validator, entry_point);
        if (validator.is_vulkan()) {
            check_vulkan_model(validator, entry_point, all_models);
        }
        all_models.add(model);
    }
    check_unique_names(validator);
    check_mode_instructions(validator);
    check_workgroup_sizes(validator, distinct.span());
    check_code_under_modes(validator, distinct.span());
}

}  // namespace sheen::spirv::validate
