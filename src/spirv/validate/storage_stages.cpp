// The execution models in which each storage class exists.

#include <algorithm>

#include "spirv/validate/model_sets.h"
#include "spirv/validate/pointer_flow.h"
#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

using enum Model;

struct StageRule {
    StorageClass storage = {};
    ModelSet allowed;
    FixedText<48> vuid;
    bool is_vulkan_only = false;
};

constexpr StageRule stage_rules[] = {
    {StorageClass::Output, ModelSet::all() - ray_tracing_models - ModelSet{GlCompute}, "StandaloneSpirv-None-04644",
     true},
    {StorageClass::Workgroup, workgroup_models, "StandaloneSpirv-None-04645", true},
    {StorageClass::TileImageEXT, {Fragment}, "StandaloneSpirv-None-08720", true},
    {StorageClass::RayPayloadKHR, {RayGeneration, ClosestHit, Miss}, "StandaloneSpirv-RayPayloadKHR-04698"},
    {StorageClass::IncomingRayPayloadKHR, {AnyHit, ClosestHit, Miss}, "StandaloneSpirv-IncomingRayPayloadKHR-04699"},
    {StorageClass::HitAttributeKHR, {Intersection, AnyHit, ClosestHit}, "StandaloneSpirv-HitAttributeKHR-04701"},
    {StorageClass::CallableDataKHR,
     {RayGeneration, ClosestHit, Miss, Callable},
     "StandaloneSpirv-CallableDataKHR-04704"},
    {StorageClass::IncomingCallableDataKHR, {Callable}, "StandaloneSpirv-IncomingCallableDataKHR-04705"},
    {StorageClass::ShaderRecordBufferKHR, ray_tracing_models, "StandaloneSpirv-ShaderRecordBufferKHR-07119"},
    {StorageClass::TaskPayloadWorkgroupEXT, {Task, Mesh}, ""},
    {StorageClass::HitObjectAttributeNV, {RayGeneration, ClosestHit, Miss}, ""},
    {StorageClass::HitObjectAttributeEXT, {RayGeneration, ClosestHit, Miss}, ""},
};

const StageRule* find_rule(const Validator& validator, StorageClass storage) {
    for (const StageRule& rule : stage_rules) {
        if (rule.storage == storage) {
            return validator.is_vulkan() || !rule.is_vulkan_only ? &rule : nullptr;
        }
    }
    return nullptr;
}

/// Reports the first use of a variable or a pointer type in a model that lacks its storage class.
void check_uses(Validator& validator, const Instruction& declaration, const StageRule& rule) {
    for (const Use& use : validator.uses(declaration.result)) {
        // The base of an access chain has been reported already.
        if (declaration.op == Op::TypePointer && chain_shape(use.user->op).base_word != 0) {
            continue;
        }
        const ModelSet others = validator.models_reaching(*use.user) - rule.allowed;
        if (!others.empty()) {
            validator.fail(*use.user, Vuid{rule.vuid.view()}, "the {} execution model has no {} storage",
                           spell(others.first()), spell(rule.storage));
            return;
        }
    }
}

/// False only if the `present` models have the storage class of every pointer type and every variable.
bool may_lack_storage(const Validator& validator, ModelSet present) {
    // The core's classes have a bit each, and those of extensions share the last.
    const auto bit_of = [](StorageClass storage) {
        return 1U << std::min(static_cast<uint32_t>(storage), 31U);
    };
    uint32_t declared = 0;
    for (const Instruction& pointer : validator.module.all(Op::TypePointer)) {
        declared |= bit_of(pointer.word_as<StorageClass>(2));
    }
    for (const Op op : {Op::Variable, Op::UntypedVariableKHR}) {
        for (const Instruction& variable : validator.module.all(op)) {
            declared |= bit_of(variable_storage(variable));
        }
    }
    uint32_t lacking = 0;
    for (const StageRule& rule : stage_rules) {
        const bool applies = validator.is_vulkan() || !rule.is_vulkan_only;
        lacking |= applies && !(present - rule.allowed).empty() ? bit_of(rule.storage) : 0;
    }
    return (declared & lacking) != 0;
}

}  // namespace

void check_storage_stages(Validator& validator) {
    ModelSet present;
    for (const EntryPointView& entry_point : validator.outline.entry_points()) {
        present.add(to_model(entry_point.model));
    }
    if (!may_lack_storage(validator, present)) {
        return;
    }
    for (const Instruction& instruction : validator.declarations()) {
        if (instruction.op != Op::TypePointer && !is_variable(instruction.op)) {
            continue;
        }
        const auto storage = instruction.word_as<StorageClass>(instruction.op == Op::TypePointer ? 2 : 3);
        const StageRule* rule = find_rule(validator, storage);
        if (rule != nullptr && !(present - rule->allowed).empty()) {
            check_uses(validator, instruction, *rule);
        }
    }
}

}  // namespace sheen::spirv::validate
