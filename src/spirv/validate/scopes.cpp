// Scope operands: SPIR-V 1.6, "Scope <id>", and Vulkan's limits on them.

#include "spirv/validate/scopes.h"

#include "spirv/binary/opcode_kinds.h"
#include "spirv/grammar/grammar.h"
#include "spirv/validate/model_sets.h"

namespace sheen::spirv::validate {
namespace {

constexpr ModelSet workgroup_scope_models = workgroup_models | ModelSet{Model::TessellationControl};

std::optional<Scope> known_scope(const Validator& validator, ResultId id) {
    const std::optional<uint64_t> value = validator.constant_value(id);
    return value ? std::optional(static_cast<Scope>(*value)) : std::nullopt;
}

std::string_view spell_scope(Scope scope) {
    return spell(OperandKind::Scope, static_cast<uint32_t>(scope));
}

bool is_non_uniform_operation(Op op) {
    return (op >= Op::GroupNonUniformElect && op <= Op::GroupNonUniformQuadSwap) || op == Op::GroupNonUniformRotateKHR;
}

bool check_vulkan_execution_scope(Validator& validator, const Instruction& instruction, Scope scope) {
    if (scope == Scope::Subgroup) {
        return true;
    }
    if (is_non_uniform_operation(instruction.op) && validator.rules.environment.client_version > 10) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-None-04642"},
                              "in Vulkan, the execution scope of a group operation must be Subgroup, not {}",
                              spell_scope(scope));
    }
    if (scope != Scope::Workgroup) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-None-04636"},
                              "in Vulkan, an execution scope must be Workgroup or Subgroup, not {}",
                              spell_scope(scope));
    }
    if (instruction.op == Op::ControlBarrier &&
        !validator.require_models(instruction, workgroup_scope_models | ModelSet{Model::Callable},
                                  Vuid{"StandaloneSpirv-OpControlBarrier-04682"},
                                  "a control barrier that is wider than a subgroup")) {
        return false;
    }
    return validator.require_models(instruction, workgroup_scope_models, Vuid{"StandaloneSpirv-None-04637"},
                                    "the execution scope Workgroup");
}

bool check_vulkan_workgroup_memory_scope(Validator& validator, const Instruction& instruction) {
    if (!validator.require_models(instruction, workgroup_scope_models, Vuid{"StandaloneSpirv-None-07321"},
                                  "the memory scope Workgroup")) {
        return false;
    }
    return validator.memory_model() != MemoryModel::GLSL450 ||
           validator.require_models(instruction, workgroup_models, Vuid{"StandaloneSpirv-ExecutionModel-07320"},
                                    "under the GLSL450 memory model, the memory scope Workgroup");
}

bool check_vulkan_memory_scope(Validator& validator, const Instruction& instruction, Scope scope) {
    switch (scope) {
        case Scope::CrossDevice:
            return validator.fail(instruction, Vuid{"StandaloneSpirv-None-04638"},
                                  "Vulkan has no memory scope CrossDevice; the widest is Device");
        case Scope::Subgroup:
            return validator.rules.environment.client_version > 10 || validator.has(Capability::SubgroupVoteKHR) ||
                   validator.has(Capability::SubgroupBallotKHR) || validator.has(Capability::GroupNonUniform) ||
                   validator.fail(instruction, Vuid{"StandaloneSpirv-SubgroupVoteKHR-07951"},
                                  "in Vulkan 1.0, the memory scope Subgroup needs the capability SubgroupVoteKHR or "
                                  "SubgroupBallotKHR");
        case Scope::ShaderCallKHR:
            return validator.require_models(instruction, ray_tracing_models, Vuid{"StandaloneSpirv-None-04640"},
                                            "the memory scope ShaderCallKHR");
        case Scope::Workgroup:
            return check_vulkan_workgroup_memory_scope(validator, instruction);
        default:
            return true;
    }
}

}  // namespace

bool check_control_operand(Validator& validator, const Instruction& instruction, ResultId id, std::string_view role) {
    const Instruction& value = validator.definition(id);
    if (!validator.type(value.type).is_int32()) {
        return validator.fail(instruction, "{} must be a 32-bit integer, but {} is {}", role, validator.name(id),
                              validator.describe(value.type));
    }
    if (value.op == Op::Constant || value.op == Op::ConstantNull || !validator.has(Capability::Shader)) {
        return true;
    }
    if (validator.has(Capability::CooperativeMatrixNV)) {
        return is_constant_declaration(value.op) ||
               validator.fail(instruction, "in a shader, {} must be a constant or a specialization constant, not an {}",
                              role, spell(value.op));
    }
    return validator.fail(instruction, "in a shader, {} must be an OpConstant, not an {}", role, spell(value.op));
}

bool check_scope(Validator& validator, const Instruction& instruction, ResultId scope) {
    if (!check_control_operand(validator, instruction, scope, "a scope")) {
        return false;
    }
    const auto value = static_cast<uint32_t>(validator.constant_value(scope).value_or(0));
    return find_enumerant(OperandKind::Scope, value) != nullptr ||
           validator.fail(instruction, "{} is not the value of any scope", value);
}

bool check_execution_scope(Validator& validator, const Instruction& instruction, ResultId scope) {
    if (!check_scope(validator, instruction, scope)) {
        return false;
    }
    const std::optional<Scope> known = known_scope(validator, scope);
    if (!known) {
        return true;
    }
    if (validator.is_vulkan()) {
        return check_vulkan_execution_scope(validator, instruction, *known);
    }
    return !is_non_uniform_operation(instruction.op) || *known == Scope::Subgroup || *known == Scope::Workgroup ||
           validator.fail(instruction,
                          "the execution scope of a non-uniform operation must be Subgroup or Workgroup, not {}",
                          spell_scope(*known));
}

bool check_memory_scope(Validator& validator, const Instruction& instruction, ResultId scope) {
    if (!check_scope(validator, instruction, scope)) {
        return false;
    }
    const std::optional<Scope> known = known_scope(validator, scope);
    if (!known) {
        return true;
    }
    const bool has_vulkan_model = validator.has(Capability::VulkanMemoryModel);
    if (*known == Scope::QueueFamily && !has_vulkan_model) {
        return validator.fail(instruction, "the memory scope QueueFamily needs the capability VulkanMemoryModel");
    }
    if (*known == Scope::Device && has_vulkan_model && !validator.has(Capability::VulkanMemoryModelDeviceScope)) {
        return validator.fail(instruction,
                              "under the Vulkan memory model, the memory scope Device needs the capability "
                              "VulkanMemoryModelDeviceScope");
    }
    return !validator.is_vulkan() || check_vulkan_memory_scope(validator, instruction, *known);
}

}  // namespace sheen::spirv::validate
