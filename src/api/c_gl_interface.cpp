#include "api/c_gl_interface.h"

#include <utility>

#include "api/c_conversion.h"
#include "api/c_handles.h"

namespace sheen::api {

static_assert(SHEEN_GL_BLOCK_OUTPUT == static_cast<int>(reflection::GlBlockKind::Output));
static_assert(SHEEN_GL_LAYOUT_SCALAR == static_cast<int>(reflection::GlBlockLayout::Scalar));

template <typename Item>
auto CGlInterface::convert_all(std::span<const Item> items) {
    return convert_each(arena_, items, [this](const Item& item) { return this->convert(item); }).data();
}

CGlInterface::CGlInterface(reflection::GlInterface described) : described_(std::move(described)) {
    converted_ = {
        .attributes = list(described_.attributes),
        .uniforms = list(described_.uniforms),
        .input_varyings = list(described_.input_varyings),
        .output_varyings = list(described_.output_varyings),
        .outputs = list(described_.outputs),
        .subroutine_uniforms = list(described_.subroutine_uniforms),
        .blocks = convert_all(described_.blocks),
        .block_count = static_cast<uint32_t>(described_.blocks.size()),
        .stage = static_cast<uint32_t>(described_.stage),
    };
}

sheen_gl_variables CGlInterface::list(std::span<const reflection::GlVariable> variables) {
    return {static_cast<uint32_t>(variables.size()), convert_all(variables)};
}

sheen_gl_variable CGlInterface::convert(const reflection::GlVariable& variable) {
    return {
        .name = to_text(variable.name),
        .output_name = to_text(variable.output_name),
        .struct_name = to_text(variable.struct_name),
        .fields = list(variable.fields),
        .array_sizes = variable.array_sizes.data(),
        .dimension_count = static_cast<uint32_t>(variable.array_sizes.size()),
        .type = variable.type,
        .precision = variable.precision,
        .is_statically_used = variable.is_statically_used,
        .is_invariant = variable.is_invariant,
        .is_patch = variable.is_patch,
        .interpolation = static_cast<sheen_interpolation>(variable.interpolation),
        .sampling = static_cast<sheen_sampling>(variable.sampling),
        .location = variable.location.value_or(SHEEN_NONE),
        .component = variable.component,
        .index = variable.index,
        .binding = variable.binding.value_or(SHEEN_NONE),
        .offset = variable.offset.value_or(SHEEN_NONE),
        .array_stride = variable.array_stride,
        .matrix_stride = variable.matrix_stride,
        .is_row_major = variable.is_row_major,
    };
}

sheen_gl_block CGlInterface::convert(const reflection::GlBlock& block) {
    return {
        .name = to_text(block.name),
        .output_name = to_text(block.output_name),
        .instance_name = to_text(block.instance_name),
        .fields = list(block.fields),
        .array_sizes = block.array_sizes.data(),
        .dimension_count = static_cast<uint32_t>(block.array_sizes.size()),
        .kind = static_cast<sheen_gl_block_kind>(block.kind),
        .layout = static_cast<sheen_gl_block_layout>(block.layout),
        .is_statically_used = block.is_statically_used,
        .location = block.location.value_or(SHEEN_NONE),
        .binding = block.binding.value_or(SHEEN_NONE),
        .size = block.size.value_or(SHEEN_NONE),
    };
}

}  // namespace sheen::api

const sheen_gl_interface* sheen_result_gl_interface(const sheen_result* result) {
    return result == nullptr || result->gl_interface == nullptr ? nullptr : result->gl_interface->get();
}

const char* sheen_gl_enum_name(uint32_t value) {
    return sheen::api::to_text(sheen::reflection::gl_enum_name(value));
}
