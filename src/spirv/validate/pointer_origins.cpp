// Rules that depend on the variable that a pointer comes from.

#include "spirv/validate/pointer_flow.h"
#include "spirv/validate/pointers.h"

namespace sheen::spirv::validate {
namespace {

void check_uniform_store(Validator& validator, const Instruction& store, const Instruction& root) {
    if (!is_variable(root.op) || root.word_as<StorageClass>(3) != StorageClass::Uniform) {
        return;
    }
    const TypeFacts& allocated = stored_type(validator, root);
    if (validator.annotations.has(allocated.is_array() ? allocated.element : allocated.id, Decoration::Block)) {
        validator.fail(store, Vuid{"StandaloneSpirv-Uniform-06925"}, "in Vulkan, the uniform block {} is read-only",
                       validator.name(root.result));
    }
}

void check_descriptor_load(Validator& validator, const Instruction& load, const Instruction& root) {
    const Op loaded = validator.type(load.type).op;
    if (loaded != Op::TypeSampler && loaded != Op::TypeImage && loaded != Op::TypeAccelerationStructureKHR) {
        return;
    }
    if (!is_variable(root.op) || root.word_as<StorageClass>(3) != StorageClass::UniformConstant ||
        validator.annotations.has(root.result, Decoration::DescriptorSet) ||
        validator.annotations.has(root.result, Decoration::Binding)) {
        return;
    }
    const BuiltIn heap = loaded == Op::TypeSampler ? BuiltIn::SamplerHeapEXT : BuiltIn::ResourceHeapEXT;
    if (has_built_in(validator, root.result, heap)) {
        return;
    }
    Vuid vuid{"StandaloneSpirv-Result-11339"};
    if (loaded != Op::TypeAccelerationStructureKHR) {
        vuid = {loaded == Op::TypeSampler ? "StandaloneSpirv-Result-11336" : "StandaloneSpirv-Result-11337"};
    }
    validator.fail(load, vuid, "an {} must be loaded from a variable with a binding, or from the built-in {}",
                   spell(loaded), spell(OperandKind::BuiltIn, static_cast<uint32_t>(heap)));
}

void check_buffer_origin(Validator& validator, const Instruction& instruction, const Instruction& root) {
    if (is_variable(root.op) && !has_built_in(validator, root.result, BuiltIn::ResourceHeapEXT)) {
        validator.fail(instruction, "the buffer must lie in the built-in ResourceHeapEXT, but {} is not that",
                       validator.name(root.result));
    }
}

void check_tile_query(Validator& validator, const Instruction& query) {
    const Instruction& image = validator.definition(query.word(3));
    if (image.op == Op::Load && validator.type_of(image.word(3)).storage == StorageClass::TileAttachmentQCOM) {
        validator.fail(query, Vuid{"StandaloneSpirv-TileAttachmentQCOM-10697"},
                       "an image in TileAttachmentQCOM storage cannot be queried");
    }
}

}  // namespace

void check_pointer_origins(Validator& validator) {
    const bool has_heaps = validator.has(Capability::DescriptorHeapEXT);
    if (!validator.is_vulkan() && !has_heaps && !validator.has(Capability::TileShadingQCOM)) {
        return;
    }
    const PointerRoots roots(validator);
    for (const Instruction& instruction : validator.module.instructions()) {
        if (instruction.op == Op::Store && validator.is_vulkan()) {
            check_uniform_store(validator, instruction, roots[instruction.word(1)]);
        } else if (instruction.op == Op::Load && has_heaps && validator.is_vulkan()) {
            check_descriptor_load(validator, instruction, roots[instruction.word(3)]);
        } else if (instruction.op == Op::BufferPointerEXT) {
            check_buffer_origin(validator, instruction, roots[instruction.word(3)]);
        } else if (instruction.op >= Op::ImageQueryFormat && instruction.op <= Op::ImageQuerySamples) {
            check_tile_query(validator, instruction);
        }
    }
}

}  // namespace sheen::spirv::validate
