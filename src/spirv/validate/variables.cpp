// OpVariable and OpUntypedVariableKHR: what each storage class may hold, and how it may be initialized.

#include <algorithm>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/narrow_storage.h"
#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

using enum StorageClass;

struct Variable {
    const Instruction& instruction;
    const TypeFacts& allocated;
    StorageClass storage;

    bool is_in(std::initializer_list<StorageClass> classes) const {
        bool is_found = false;
        for (const StorageClass each : classes) {
            is_found |= each == storage;
        }
        return is_found;
    }
};

bool check_pointer_type(Validator& validator, const Variable& variable) {
    const Instruction& instruction = variable.instruction;
    const TypeFacts& pointer = validator.type(instruction.type);
    const Op wanted = instruction.op == Op::Variable ? Op::TypePointer : Op::TypeUntypedPointerKHR;
    if (pointer.op != wanted) {
        return validator.fail(instruction, "the result type of {} must be an {}, not {}", spell(instruction.op),
                              spell(wanted), validator.describe(pointer.id));
    }
    if (variable.is_in({Generic, PhysicalStorageBuffer})) {
        return validator.fail(instruction, "{} storage is only pointed to; no variable can be declared in it",
                              spell(variable.storage));
    }
    const bool is_local = instruction.index > global_instructions(validator).size() &&
                          validator.outline.function_around(instruction) != nullptr;
    if (is_local && variable.storage != Function) {
        return validator.fail(instruction, "a variable inside a function must be in Function storage, not {}",
                              spell(variable.storage));
    }
    if (!is_local && variable.storage == Function) {
        return validator.fail(instruction, "a variable in Function storage must be inside a function");
    }
    return pointer.storage == variable.storage ||
           validator.fail(instruction, "the variable is in {} storage, but its type points into {} storage",
                          spell(variable.storage), spell(pointer.storage));
}

[[gnu::cold]] bool check_missing_data_type(Validator& validator, const Variable& variable) {
    const Instruction& instruction = variable.instruction;
    if (instruction.op == Op::UntypedVariableKHR && instruction.word(4) != 0) {
        return validator.fail(instruction, "the data type, {}, is not a type", validator.name(instruction.word(4)));
    }
    if (variable.is_in({Function, Private, Workgroup}) ||
        (validator.is_vulkan() && variable.storage != UniformConstant)) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-OpUntypedVariableKHR-11167"},
                              "an untyped variable in {} storage needs a data type", spell(variable.storage));
    }
    return !validator.is_vulkan() || has_built_in(validator, instruction.result, BuiltIn::SamplerHeapEXT) ||
           has_built_in(validator, instruction.result, BuiltIn::ResourceHeapEXT) ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-OpUntypedVariableKHR-11347"},
                          "an untyped variable in UniformConstant storage needs a data type, unless it is the "
                          "built-in SamplerHeapEXT or ResourceHeapEXT");
}

bool check_initializer(Validator& validator, const Variable& variable) {
    const Instruction& instruction = variable.instruction;
    const Instruction& initializer = validator.definition(initializer_of(instruction));
    if (!initializer) {
        return true;
    }
    const bool is_global = is_variable(initializer.op) && initializer.word_as<StorageClass>(3) != Function;
    if (!is_constant_declaration(initializer.op) && !is_global) {
        return validator.fail(instruction, "an initializer must be a constant or a global variable, not an {}",
                              spell(initializer.op));
    }
    if (initializer.type != variable.allocated.id) {
        return validator.fail(instruction, "the variable holds {}, but its initializer is {}",
                              validator.describe(variable.allocated.id), validator.describe(initializer.type));
    }
    if (variable.is_in({Input, PushConstant, TaskPayloadWorkgroupEXT}) ||
        (validator.is_vulkan() && !variable.is_in({Output, Private, Function, Workgroup}))) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-OpVariable-04651"},
                              "a variable in {} storage cannot have an initializer", spell(variable.storage));
    }
    return !validator.is_vulkan() || variable.storage != Workgroup || initializer.op == Op::ConstantNull ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-OpVariable-04734"},
                          "in Vulkan, only OpConstantNull can initialize a variable in Workgroup storage");
}

/// Whether the variable or a member of its struct has the decoration.
bool is_decorated(const Validator& validator, const Variable& variable, Decoration wanted) {
    const auto on_type = validator.annotations.all(validator.without_arrays(variable.allocated.id).id);
    return validator.annotations.has(variable.instruction.result, wanted) ||
           std::any_of(on_type.begin(), on_type.end(),
                       [wanted](const AppliedDecoration& applied) { return applied.decoration == wanted; });
}

/// A bool has no bit pattern, so it cannot lie where the host or another stage would see it.
bool check_bools(Validator& validator, const Variable& variable) {
    if (!variable.allocated.holds.has(Holds::Bool) ||
        variable.is_in({Function, Private, Workgroup, CrossWorkgroup, UniformConstant, RayPayloadKHR,
                        IncomingRayPayloadKHR, HitAttributeKHR, CallableDataKHR, IncomingCallableDataKHR,
                        TaskPayloadWorkgroupEXT, HitObjectAttributeNV, HitObjectAttributeEXT, NodePayloadAMDX})) {
        return true;
    }
    if (variable.is_in({Input, Output})) {
        return is_decorated(validator, variable, Decoration::BuiltIn) ||
               validator.fail(variable.instruction, Vuid{"StandaloneSpirv-Input-07290"},
                              "only a built-in can hold a bool in {} storage", spell(variable.storage));
    }
    return validator.fail(variable.instruction, "a bool has no fixed size, so {} storage cannot hold one",
                          spell(variable.storage));
}

bool check_held_pointer(Validator& validator, const Variable& variable) {
    const EnumSet<Holds> held = variable.allocated.holds;
    if (!held.has_any({Holds::StorageBufferPointer, Holds::WorkgroupPointer, Holds::FixedPointer}) ||
        !are_pointers_limited(validator)) {
        return true;
    }
    if (held.has(Holds::FixedPointer)) {
        return validator.fail(variable.instruction,
                              "a variable can hold a logical pointer only into StorageBuffer or Workgroup storage");
    }
    const Capability needed =
        held.has(Holds::WorkgroupPointer) ? Capability::VariablePointers : Capability::VariablePointersStorageBuffer;
    if (!validator.has(needed)) {
        return validator.fail(variable.instruction,
                              "a variable that holds this logical pointer needs the capability {}", spell(needed));
    }
    return variable.is_in({Function, Private}) ||
           validator.fail(variable.instruction, "only Function and Private storage can hold a logical pointer, not {}",
                          spell(variable.storage));
}

bool check_cooperative(Validator& validator, const Variable& variable) {
    if (!variable.allocated.holds.has(Holds::Cooperative) || variable.is_in({Function, Private})) {
        return true;
    }
    // With long vectors, a vector whose length is an id is a vector like any other.
    const bool may_be_long_vector =
        validator.has(Capability::LongVectorEXT) && !variable.allocated.holds.has(Holds::CooperativeMatrix);
    return may_be_long_vector ||
           validator.fail(variable.instruction,
                          "only Function and Private storage can hold a cooperative matrix or vector, not {}",
                          spell(variable.storage));
}

bool check_tile_attachment(Validator& validator, const Variable& variable) {
    if (variable.storage != TileAttachmentQCOM) {
        return true;
    }
    const Instruction& instruction = variable.instruction;
    if (variable.allocated.op == Op::TypeImage && variable.allocated.declaration->word_as<Dim>(3) != Dim::D2) {
        return validator.fail(instruction, Vuid{"StandaloneSpirv-OpTypeImage-10693"},
                              "an image in TileAttachmentQCOM storage must be 2D");
    }
    return (validator.annotations.has(instruction.result, Decoration::DescriptorSet) &&
            validator.annotations.has(instruction.result, Decoration::Binding)) ||
           validator.fail(instruction, Vuid{"StandaloneSpirv-TileAttachmentQCOM-10695"},
                          "a variable in TileAttachmentQCOM storage needs both a DescriptorSet and a Binding");
}

bool is_handle(Op op) {
    return op == Op::TypeImage || op == Op::TypeSampler || op == Op::TypeSampledImage ||
           op == Op::TypeAccelerationStructureKHR || op == Op::TypeTensorARM;
}

bool check_vulkan_resource(Validator& validator, const Variable& variable) {
    const TypeFacts& type = variable.allocated;
    const Op resource = type.is_array() ? validator.type(type.element).op : type.op;
    if (variable.storage == UniformConstant && !is_handle(resource)) {
        return validator.fail(
            variable.instruction, Vuid{"StandaloneSpirv-UniformConstant-04655"},
            "in Vulkan, UniformConstant storage holds an image, a sampler, an acceleration structure, "
            "a tensor or an array of them, not {}",
            validator.describe(type.id));
    }
    if (variable.is_in({Uniform, StorageBuffer}) && resource != Op::TypeStruct) {
        return validator.fail(variable.instruction, Vuid{"StandaloneSpirv-Uniform-06807"},
                              "in Vulkan, {} storage holds a struct or an array of structs, not {}",
                              spell(variable.storage), validator.describe(type.id));
    }
    return variable.storage != PushConstant || type.op == Op::TypeStruct ||
           validator.fail(variable.instruction, Vuid{"StandaloneSpirv-PushConstant-06808"},
                          "in Vulkan, PushConstant storage holds a struct, not {}", validator.describe(type.id));
}

bool check_vulkan_runtime_array(Validator& validator, const Variable& variable) {
    constexpr Vuid vuid{"StandaloneSpirv-OpTypeRuntimeArray-04680"};
    const Instruction& instruction = variable.instruction;
    const TypeFacts& type = variable.allocated;
    if (type.op == Op::TypeRuntimeArray) {
        if (!variable.is_in({StorageBuffer, Uniform, UniformConstant})) {
            return validator.fail(instruction, vuid, "in Vulkan, a variable in {} storage cannot be a run-time array",
                                  spell(variable.storage));
        }
        return validator.has(Capability::RuntimeDescriptorArray) ||
               validator.fail(instruction, vuid,
                              "a run-time array of descriptors needs the capability RuntimeDescriptorArray");
    }
    if (type.members().empty() || validator.type(type.members().back()).op != Op::TypeRuntimeArray) {
        return true;
    }
    if (!variable.is_in({StorageBuffer, Uniform})) {
        return validator.fail(instruction, vuid, "in Vulkan, a struct in {} storage cannot end in a run-time array",
                              spell(variable.storage));
    }
    return validator.annotations.has(type.id, Decoration::Block) ||
           (variable.storage == Uniform && is_block(validator, type)) ||
           validator.fail(instruction, vuid, "in Vulkan, a struct that ends in a run-time array must be a Block");
}

bool check_vulkan_long_vectors(Validator& validator, const Variable& variable) {
    return !variable.allocated.holds.has(Holds::LongVector) ||
           variable.is_in(
               {Function, Private, Uniform, Workgroup, StorageBuffer, PushConstant, ShaderRecordBufferKHR}) ||
           validator.fail(variable.instruction, Vuid{"StandaloneSpirv-Type-12297"},
                          "in Vulkan, {} storage cannot hold a vector of more than 4 components",
                          spell(variable.storage));
}

bool check_vulkan_invariance(Validator& validator, const Variable& variable) {
    return variable.is_in({Input, Output}) || !is_decorated(validator, variable, Decoration::Invariant) ||
           validator.fail(variable.instruction, Vuid{"StandaloneSpirv-Invariant-04677"},
                          "in Vulkan, only what is in Input or Output storage can be Invariant, not {} storage",
                          spell(variable.storage));
}

bool check_vulkan_variable(Validator& validator, const Variable& variable) {
    return check_vulkan_resource(validator, variable) && check_vulkan_runtime_array(validator, variable) &&
           check_vulkan_long_vectors(validator, variable) && check_vulkan_invariance(validator, variable);
}

}  // namespace

bool concerns_variables(Op op) {
    return is_variable(op);
}

bool check_variables(Validator& validator, const Instruction& instruction) {
    const Variable variable = {instruction, stored_type(validator, instruction), instruction.word_as<StorageClass>(3)};
    if (!check_pointer_type(validator, variable)) {
        return false;
    }
    if (variable.allocated.op == Op::Nop) {
        return check_missing_data_type(validator, variable);
    }
    if (validator.is_vulkan() && !check_vulkan_variable(validator, variable)) {
        return false;
    }
    return check_initializer(validator, variable) && check_bools(validator, variable) &&
           check_held_pointer(validator, variable) && check_cooperative(validator, variable) &&
           check_tile_attachment(validator, variable) &&
           (!holds_storage_only_numbers(validator, variable.allocated) ||
            check_narrow_variable(validator, instruction, variable.allocated));
}

}  // namespace sheen::spirv::validate
