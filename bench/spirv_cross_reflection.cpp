// The answers are dropped. They come from a shared library, so the compiler cannot drop the calls.

#include "spirv_cross_reflection.h"

namespace sheen::bench {
namespace {

constexpr spvc_resource_type descriptor_kinds[] = {
    SPVC_RESOURCE_TYPE_UNIFORM_BUFFER,    SPVC_RESOURCE_TYPE_STORAGE_BUFFER,         SPVC_RESOURCE_TYPE_SUBPASS_INPUT,
    SPVC_RESOURCE_TYPE_STORAGE_IMAGE,     SPVC_RESOURCE_TYPE_SAMPLED_IMAGE,          SPVC_RESOURCE_TYPE_SEPARATE_IMAGE,
    SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE,
};

}  // namespace

SpirvCrossReflection::SpirvCrossReflection() {
    spvc_context_create(&context_);
}

SpirvCrossReflection::~SpirvCrossReflection() {
    spvc_context_destroy(context_);
}

std::optional<size_t> SpirvCrossReflection::reflect(std::span<const uint32_t> words) {
    spvc_context_release_allocations(context_);
    spvc_parsed_ir parsed = nullptr;
    spvc_resources resources = nullptr;
    spvc_set active = nullptr;
    if (spvc_context_parse_spirv(context_, words.data(), words.size(), &parsed) != SPVC_SUCCESS ||
        spvc_context_create_compiler(context_, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &compiler_) != SPVC_SUCCESS ||
        spvc_compiler_create_shader_resources(compiler_, &resources) != SPVC_SUCCESS ||
        spvc_compiler_get_active_interface_variables(compiler_, &active) != SPVC_SUCCESS) {
        return std::nullopt;
    }
    ask_of_entry_points();
    ask_of_constants();
    ask_of_resources(resources, SPVC_RESOURCE_TYPE_STAGE_INPUT);
    ask_of_resources(resources, SPVC_RESOURCE_TYPE_STAGE_OUTPUT);
    ask_of_resources(resources, SPVC_RESOURCE_TYPE_PUSH_CONSTANT);
    size_t binding_count = 0;
    for (const spvc_resource_type kind : descriptor_kinds) {
        binding_count += ask_of_resources(resources, kind);
    }
    return binding_count;
}

void SpirvCrossReflection::ask_of_entry_points() {
    const spvc_entry_point* entry_points = nullptr;
    const SpvExecutionMode* modes = nullptr;
    size_t count = 0;
    spvc_compiler_get_entry_points(compiler_, &entry_points, &count);
    spvc_compiler_get_execution_modes(compiler_, &modes, &count);
    for (unsigned axis = 0; axis < 3; ++axis) {
        spvc_compiler_get_execution_mode_argument_by_index(compiler_, SpvExecutionModeLocalSize, axis);
    }
}

void SpirvCrossReflection::ask_of_constants() {
    const spvc_specialization_constant* constants = nullptr;
    size_t count = 0;
    spvc_compiler_get_specialization_constants(compiler_, &constants, &count);
    for (const spvc_specialization_constant& constant : std::span(constants, count)) {
        spvc_compiler_get_name(compiler_, constant.id);
        spvc_constant_get_scalar_u32(spvc_compiler_get_constant_handle(compiler_, constant.id), 0, 0);
    }
}

size_t SpirvCrossReflection::ask_of_resources(spvc_resources resources, spvc_resource_type kind) {
    const bool is_varying = kind == SPVC_RESOURCE_TYPE_STAGE_INPUT || kind == SPVC_RESOURCE_TYPE_STAGE_OUTPUT;
    const spvc_reflected_resource* list = nullptr;
    size_t count = 0;
    spvc_resources_get_resource_list_for_type(resources, kind, &list, &count);
    for (const spvc_reflected_resource& resource : std::span(list, count)) {
        spvc_compiler_get_decoration(compiler_, resource.id, is_varying ? SpvDecorationLocation : SpvDecorationBinding);
        spvc_compiler_get_decoration(compiler_, resource.id,
                                     is_varying ? SpvDecorationComponent : SpvDecorationDescriptorSet);
        spvc_type type = spvc_compiler_get_type_handle(compiler_, resource.type_id);
        spvc_type_get_num_array_dimensions(type);
        if (!is_varying && spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT) {
            const spvc_buffer_range* ranges = nullptr;
            size_t range_count = 0;
            spvc_compiler_get_active_buffer_ranges(compiler_, resource.id, &ranges, &range_count);
            ask_of_members(resource.base_type_id);
        }
    }
    return count;
}

void SpirvCrossReflection::ask_of_members(spvc_type_id id) {
    spvc_type structure = spvc_compiler_get_type_handle(compiler_, id);
    size_t size = 0;
    unsigned number = 0;
    spvc_compiler_get_declared_struct_size(compiler_, structure, &size);
    for (unsigned index = 0; index < spvc_type_get_num_member_types(structure); ++index) {
        spvc_type member = spvc_compiler_get_type_handle(compiler_, spvc_type_get_member_type(structure, index));
        spvc_compiler_get_member_name(compiler_, id, index);
        spvc_compiler_type_struct_member_offset(compiler_, structure, index, &number);
        spvc_compiler_get_declared_struct_member_size(compiler_, structure, index, &size);
        if (spvc_type_get_num_array_dimensions(member) != 0) {
            spvc_compiler_type_struct_member_array_stride(compiler_, structure, index, &number);
        }
        if (spvc_type_get_columns(member) > 1) {
            spvc_compiler_type_struct_member_matrix_stride(compiler_, structure, index, &number);
        }
        const bool is_reference = spvc_type_get_storage_class(member) == SpvStorageClassPhysicalStorageBuffer;
        if (spvc_type_get_basetype(member) == SPVC_BASETYPE_STRUCT && !is_reference) {
            ask_of_members(spvc_type_get_base_type_id(member));
        }
    }
}

}  // namespace sheen::bench
