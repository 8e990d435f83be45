#include "api/c_reflection.h"

#include <utility>

#include "api/c_conversion.h"

namespace sheen::api {
namespace {

static_assert(SHEEN_SCALAR_FLOAT8_E5M2 == static_cast<int>(reflection::ScalarType::Float8E5M2));
static_assert(SHEEN_TYPE_REFERENCE == static_cast<int>(reflection::TypeKind::Reference));
static_assert(SHEEN_INTERPOLATION_PER_VERTEX == static_cast<int>(reflection::Interpolation::PerVertex));
static_assert(SHEEN_SAMPLING_SAMPLE == static_cast<int>(reflection::Sampling::Sample));

sheen_access to_bits(const reflection::Access& access) {
    return (access.used ? SHEEN_ACCESS_USED : 0) | (access.read ? SHEEN_ACCESS_READ : 0) |
           (access.written ? SHEEN_ACCESS_WRITTEN : 0);
}

template <typename Item>
uint32_t count_of(std::span<const Item> items) {
    return static_cast<uint32_t>(items.size());
}

}  // namespace

template <typename Item>
auto CReflection::convert_all(std::span<const Item> items) {
    return convert_each(arena_, items, [this](const Item& item) { return this->convert(item); });
}

template <typename Item>
CReflection::List<Item> CReflection::select(List<Item> all, std::span<const reflection::ResourceUse> uses) {
    const auto selected = arena_.make_array<const Item*>(uses.size());
    for (size_t index = 0; index < uses.size(); ++index) {
        selected[index] = all[uses[index].index];
        if (const sheen_access access = to_bits(uses[index].access); access != selected[index]->access) {
            Item* copy = arena_.make(*selected[index]);
            copy->access = access;
            selected[index] = copy;
        }
    }
    return selected;
}

CReflection::CReflection(reflection::Module module)
    : module_(std::move(module)),
      references_(arena_.make_array<sheen_buffer_reference>(module_.buffer_references.size())) {
    const auto pointers = arena_.make_array<const sheen_buffer_reference*>(references_.size());
    for (size_t index = 0; index < references_.size(); ++index) {
        references_[index] = convert(module_.buffer_references[index]);
        pointers[index] = &references_[index];
    }
    buffer_references = pointers;
    entry_points = convert_all(module_.entry_points);
    descriptor_bindings = convert_all(module_.descriptor_bindings);
    push_constant_blocks = convert_all(module_.push_constant_blocks);
    specialization_constants = convert_all(module_.specialization_constants);
    lists = arena_.make_array<EntryPointLists>(entry_points.size());
    for (size_t index = 0; index < lists.size(); ++index) {
        const reflection::EntryPoint& entry_point = module_.entry_points[index];
        lists[index] = {
            .descriptor_bindings = select(descriptor_bindings, entry_point.descriptor_bindings),
            .push_constant_blocks = select(push_constant_blocks, entry_point.push_constant_blocks),
            .input_variables = convert_all(entry_point.input_variables),
            .output_variables = convert_all(entry_point.output_variables),
        };
    }
}

sheen_array_dimension CReflection::convert(const reflection::ArrayDimension& dimension) {
    return {.length = dimension.length, .stride = dimension.stride, .is_specialized = dimension.is_specialized};
}

sheen_type CReflection::convert(const reflection::Type& type) {
    return {
        .kind = static_cast<sheen_type_kind>(type.kind),
        .scalar = static_cast<sheen_scalar_type>(type.scalar),
        .rows = type.rows,
        .columns = type.columns,
        .spirv_id = type.spirv_id,
        .dimension_count = count_of(type.array),
        .dimensions = convert_all(type.array).data(),
        .name = to_text(type.name),
        .reference = type.kind == reflection::TypeKind::Reference ? &references_[type.reference] : nullptr,
    };
}

sheen_member CReflection::convert(const reflection::Member& member) {
    return {
        .name = to_text(member.name),
        .type = arena_.make(convert(member.type)),
        .size = member.size,
        .offset = member.offset,
        .matrix_stride = member.matrix_stride,
        .is_row_major = member.is_row_major,
        .access = to_bits(member.access),
        .member_count = count_of(member.members),
        .members = convert_all(member.members).data(),
    };
}

sheen_block CReflection::convert(const reflection::Block& block) {
    return {
        .name = to_text(block.name),
        .size = block.size,
        .member_count = count_of(block.members),
        .members = convert_all(block.members).data(),
    };
}

sheen_image CReflection::convert(const reflection::Image& image) {
    return {
        .dimension = static_cast<uint32_t>(image.dimension),
        .sampled_type = static_cast<sheen_scalar_type>(image.sampled_type),
        .format = static_cast<uint32_t>(image.format),
        .is_depth = image.is_depth,
        .is_arrayed = image.is_arrayed,
        .is_multisampled = image.is_multisampled,
    };
}

sheen_buffer_reference CReflection::convert(const reflection::BufferReference& reference) {
    return {
        .spirv_id = reference.spirv_id,
        .stride = reference.stride,
        .type = arena_.make(convert(reference.type)),
        .size = reference.size,
        .access = to_bits(reference.access),
        .member_count = count_of(reference.members),
        .members = convert_all(reference.members).data(),
    };
}

sheen_descriptor_binding CReflection::convert(const reflection::DescriptorBinding& binding) {
    return {
        .name = to_text(binding.name),
        .spirv_id = binding.spirv_id,
        .set = binding.set,
        .binding = binding.binding,
        .descriptor_type = static_cast<uint32_t>(binding.descriptor_type),
        .count = binding.count,
        .dimension_count = count_of(binding.array),
        .dimensions = convert_all(binding.array).data(),
        .access = to_bits(binding.access),
        .is_read_only = binding.is_read_only,
        .is_write_only = binding.is_write_only,
        .input_attachment_index = binding.input_attachment_index.value_or(SHEEN_NONE),
        .block = binding.block ? arena_.make(convert(*binding.block)) : nullptr,
        .image = binding.image ? arena_.make(convert(*binding.image)) : nullptr,
        .user_type = to_text(binding.user_type),
        .counter_spirv_id = binding.counter_spirv_id,
    };
}

sheen_push_constant_block CReflection::convert(const reflection::PushConstantBlock& block) {
    return {
        .name = to_text(block.name),
        .type_name = to_text(block.type_name),
        .spirv_id = block.spirv_id,
        .offset = block.offset,
        .size = block.size,
        .access = to_bits(block.access),
        .member_count = count_of(block.members),
        .members = convert_all(block.members).data(),
    };
}

sheen_specialization_constant CReflection::convert(const reflection::SpecializationConstant& constant) {
    return {
        .name = to_text(constant.name),
        .spirv_id = constant.spirv_id,
        .constant_id = constant.constant_id,
        .type = static_cast<sheen_scalar_type>(constant.type),
        .size = constant.size,
        .default_bits = constant.default_bits,
        .bits = constant.bits,
    };
}

sheen_interface_variable CReflection::convert(const reflection::InterfaceVariable& variable) {
    return {
        .name = to_text(variable.name),
        .semantic = to_text(variable.semantic),
        .type = arena_.make(convert(variable.type)),
        .spirv_id = variable.spirv_id,
        .location = variable.location.value_or(SHEEN_NONE),
        .location_count = variable.location_count,
        .component = variable.component,
        .index = variable.index,
        .format = static_cast<uint32_t>(variable.format),
        .built_in = variable.built_in.value_or(SHEEN_NONE),
        .interpolation = static_cast<sheen_interpolation>(variable.interpolation),
        .sampling = static_cast<sheen_sampling>(variable.sampling),
        .is_patch = variable.is_patch,
        .is_per_primitive = variable.is_per_primitive,
        .is_invariant = variable.is_invariant,
        .is_block = variable.is_block,
        .is_arrayed = variable.is_arrayed,
        .access = to_bits(variable.access),
        .member_count = count_of(variable.members),
        .members = convert_all(variable.members).data(),
    };
}

sheen_execution_mode CReflection::convert(const reflection::ExecutionMode& mode) {
    return {.mode = mode.mode, .operand_count = count_of(mode.operands), .operands = mode.operands.data()};
}

sheen_entry_point CReflection::convert(const reflection::EntryPoint& entry_point) {
    const std::array<uint32_t, 3> size = entry_point.local_size.value_or(std::array<uint32_t, 3>{});
    return {
        .name = to_text(entry_point.name),
        .index = static_cast<uint32_t>(&entry_point - module_.entry_points.data()),
        .spirv_id = entry_point.spirv_id,
        .stage = static_cast<uint32_t>(entry_point.stage),
        .local_size = {size[0], size[1], size[2]},
        .execution_mode_count = count_of(entry_point.execution_modes),
        .execution_modes = convert_all(entry_point.execution_modes).data(),
    };
}

}  // namespace sheen::api
