#pragma once

#include "front/dialects/gate.h"

// Gates of the features that began as extensions, where more than one table or rule needs them.

namespace sheen::front::promoted {

/// `gate`, or else ESSL 3.10 with either spelling of an extension.
constexpr Gate or_twins(const Gate& gate, Extension ext, Extension oes) {
    return gate.or_with(ext).or_with(oes);
}

constexpr Gate or_geometry(const Gate& gate) {
    return or_twins(gate, Extension::EXT_geometry_shader, Extension::OES_geometry_shader);
}

constexpr Gate or_tessellation(const Gate& gate) {
    return or_twins(gate, Extension::EXT_tessellation_shader, Extension::OES_tessellation_shader);
}

constexpr Gate or_io_blocks(const Gate& gate) {
    return or_twins(gate, Extension::EXT_shader_io_blocks, Extension::OES_shader_io_blocks);
}

constexpr Gate or_texture_buffer(const Gate& gate) {
    return or_twins(gate, Extension::EXT_texture_buffer, Extension::OES_texture_buffer);
}

constexpr Gate geometry = or_geometry(since(150, 320));
constexpr Gate tessellation = or_tessellation(since(400, 320));
constexpr Gate compute = since(430, 310).or_with(Extension::ARB_compute_shader);
constexpr Gate storage_buffers = since(430, 310).or_with(Extension::ARB_shader_storage_buffer_object);
constexpr Gate atomic_memory = storage_buffers.or_with(Extension::ARB_compute_shader);
constexpr Gate atomic_counters = since(420, 310).or_with(Extension::ARB_shader_atomic_counters);
constexpr Gate image_atomics = since(420, 320).or_with(Extension::OES_shader_image_atomic);
constexpr Gate enhanced_layouts = since(440, never).or_with(Extension::ARB_enhanced_layouts);
constexpr Gate sample_variables = since(400, 320).or_with(Extension::OES_sample_variables);
constexpr Gate gpu_shader5 = or_twins(since(400, 320), Extension::EXT_gpu_shader5, Extension::OES_gpu_shader5);

}  // namespace sheen::front::promoted
