// Instructions that emit primitives: those of geometry shaders (SPIR-V 1.6, section 3.3.19), and SPV_EXT_mesh_shader.

#include "base/sort.h"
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

/// An entry point and its execution mode that limits an operand of `OpSetMeshOutputsEXT`.
struct OutputLimit {
    const EntryPointView* entry_point;
    const Instruction* mode;
};

void check_output_counts_in(Validator& validator, const FunctionView& function, const OutputLimit& limit,
                            size_t position, Vuid vuid) {
    const uint32_t most = limit.mode->word(3);
    for (const Instruction& instruction : function.instructions) {
        if (instruction.op != SetMeshOutputsEXT) {
            continue;
        }
        const uint64_t count = validator.constant_value(id_at(instruction, position)).value_or(0);
        if (count > most) {
            validator.fail(instruction, vuid, "{} of {} is {}, but the entry point '{}' has {} {}",
                           position_name(validator, instruction, position), spell(instruction.op), count,
                           limit.entry_point->name, spell(OperandKind::ExecutionMode, limit.mode->word(2)), most);
        }
    }
}

/// The entry points are walked by rising limit, so each function is met once, under the lowest that holds for it.
void check_output_counts(Validator& validator, size_t position, spirv::ExecutionMode mode, Vuid vuid) {
    ArenaVector<OutputLimit> limits;
    for (const EntryPointView& entry_point : validator.outline.entry_points()) {
        if (const Instruction* setting = entry_point.find_mode(mode)) {
            limits.push_back(validator.arena, {&entry_point, setting});
        }
    }
    sort_by(limits, [](const OutputLimit& limit) { return limit.mode->word(3); });
    validator.outline.begin_walk();
    for (const OutputLimit& limit : limits) {
        for (const FunctionView* function : validator.outline.extend_walk(limit.entry_point->function)) {
            check_output_counts_in(validator, *function, limit, position, vuid);
        }
    }
}

bool check_interface_variable(Validator& validator, const Instruction& variable, ExecutionModel model) {
    const TypeFacts& pointer = validator.type(variable.type);
    const bool is_mesh = model == ExecutionModel::MeshEXT;
    const bool is_output = pointer.storage == StorageClass::Output;
    const bool may_be_per_primitive = is_mesh ? is_output : pointer.storage == StorageClass::Input;
    if (!may_be_per_primitive && validator.annotations.has(variable.result, Decoration::PerPrimitiveEXT)) {
        return validator.fail(variable, is_mesh ? Vuid{"PrimitiveId-PrimitiveId-04336"} : Vuid{},
                              "only an {} of a {} shader can be PerPrimitiveEXT, but {} is in {} storage",
                              is_mesh ? "output" : "input", is_mesh ? "mesh" : "fragment",
                              validator.name(variable.result), spell(pointer.storage));
    }
    return !is_mesh || !is_output || !validator.is_vulkan() || validator.type(pointer.element).is_array() ||
           validator.fail(variable, "the mesh output {} must be an array, with an element for each vertex or primitive",
                          validator.name(variable.result));
}

/// What SPV_EXT_mesh_shader asks of the variables of task, mesh and fragment shaders.
bool check_interface(Validator& validator, const Instruction& entry_point) {
    const auto model = entry_point.word_as<ExecutionModel>(1);
    const bool has_primitives = model == ExecutionModel::MeshEXT || model == ExecutionModel::Fragment;
    bool is_valid = true;
    size_t payload_count = 0;
    for (const ResultId id : entry_point.words_from(entry_point.word_after_text(3))) {
        const Instruction& variable = validator.definition(id);
        if (variable.op == Variable) {
            payload_count += matches(validator, validator.type(variable.type), task_payload) ? 1 : 0;
            is_valid &= !has_primitives || check_interface_variable(validator, variable, model);
        }
    }
    if (payload_count > 1) {
        return validator.fail(entry_point, "an entry point can have one task payload, but '{}' has {}",
                              entry_point.text(3), payload_count);
    }
    return is_valid;
}

bool check_load(Validator& validator, const Instruction& load) {
    const TypeFacts& pointer = validator.type_of(load.word(3));
    if (!validator.is_vulkan() || !pointer.is_pointer() || pointer.storage != StorageClass::Output) {
        return true;
    }
    return !validator.models_reaching(load).has(Model::Mesh) ||
           validator.fail(load, Vuid{"StandaloneSpirv-MeshEXT-07107"}, "a mesh shader cannot read its outputs");
}

}  // namespace

bool concerns_mesh_variables(Op op) {
    return op == Load || op == EntryPoint;
}

bool check_mesh_variables(Validator& validator, const Instruction& instruction) {
    return instruction.op == Load ? check_load(validator, instruction) : check_interface(validator, instruction);
}

bool concerns_primitives(Op op) {
    return find_signature<rows>(op).has_value();
}

bool check_primitives(Validator& validator, const Instruction& instruction) {
    if (!check_signature(validator, instruction, *find_signature<rows>(instruction.op))) {
        return false;
    }
    const Instruction& payload = validator.definition(id_at(instruction, 4));
    return !payload || is_variable(payload.op) ||
           validator.fail(instruction, "the payload of OpEmitMeshTasksEXT must be a whole variable, but {} is not",
                          validator.name(payload.result));
}

void check_mesh_output_counts(Validator& validator) {
    if (validator.module.has(SetMeshOutputsEXT)) {
        check_output_counts(validator, 1, spirv::ExecutionMode::OutputVertices, Vuid{"RuntimeSpirv-MeshEXT-07332"});
        check_output_counts(validator, 2, spirv::ExecutionMode::OutputPrimitivesEXT,
                            Vuid{"RuntimeSpirv-MeshEXT-07333"});
    }
}

}  // namespace sheen::spirv::validate
