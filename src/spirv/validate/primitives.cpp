// Instructions that emit primitives: those of geometry shaders (SPIR-V 1.6, section 3.3.19), and SPV_EXT_mesh_shader.

#include "spirv/validate/signatures.h"

namespace sheen::spirv::validate {
namespace {

using namespace patterns;
using enum Op;

constexpr Pattern task_payload = any_type.pointer_in({StorageClass::TaskPayloadWorkgroupEXT}).or_untyped();

constexpr Signature rows[] = {
    {{EmitVertex, EndPrimitive}, unchecked, {}, {Model::Geometry}},
    {{EmitStreamVertex, EndStreamPrimitive}, unchecked, {integer.constant()}, {Model::Geometry}},
    {{EmitMeshTasksEXT}, unchecked, {unsigned32, unsigned32, unsigned32, task_payload}, {Model::Task}},
    {{SetMeshOutputsEXT}, unchecked, {unsigned32, unsigned32}, {Model::Mesh}},
};

bool check_output_count(Validator& validator, const Instruction& instruction, size_t position,
                        spirv::ExecutionMode limit, Vuid vuid) {
    const std::optional<uint64_t> count = validator.constant_value(id_at(instruction, position));
    if (!count) {
        return true;
    }
    for (const EntryPointView* entry_point : validator.entry_points_reaching(instruction)) {
        const Instruction* mode = entry_point->find_mode(limit);
        if (mode != nullptr && *count > mode->word(3)) {
            return validator.fail(instruction, vuid, "{} of {} is {}, but the entry point '{}' has {} {}",
                                  position_name(validator, instruction, position), spell(instruction.op), *count,
                                  entry_point->name, spell(OperandKind::ExecutionMode, mode->word(2)), mode->word(3));
        }
    }
    return true;
}

}  // namespace

bool concerns_primitives(Op op) {
    return find_signature<rows>(op) != nullptr;
}

bool check_primitives(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op))) {
        return false;
    }
    if (instruction.op == SetMeshOutputsEXT) {
        return check_output_count(validator, instruction, 1, spirv::ExecutionMode::OutputVertices,
                                  Vuid{"RuntimeSpirv-MeshEXT-07332"}) &&
               check_output_count(validator, instruction, 2, spirv::ExecutionMode::OutputPrimitivesEXT,
                                  Vuid{"RuntimeSpirv-MeshEXT-07333"});
    }
    const Instruction& payload = validator.definition(id_at(instruction, 4));
    return !payload || payload.op == Variable || payload.op == UntypedVariableKHR ||
           validator.fail(instruction, "the payload of OpEmitMeshTasksEXT must be a whole variable, but {} is not",
                          validator.name(payload.result));
}

}  // namespace sheen::spirv::validate
