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
constexpr Gate tessellation = or_tessellation(since(400, 320)).or_with(Extension::ARB_tessellation_shader);
constexpr Gate compute = since(430, 310).or_with(Extension::ARB_compute_shader);
constexpr Gate storage_buffers = since(430, 310).or_with(Extension::ARB_shader_storage_buffer_object);
constexpr Gate atomic_memory = storage_buffers.or_with(Extension::ARB_compute_shader);
constexpr Gate atomic_counters = since(420, 310).or_with(Extension::ARB_shader_atomic_counters);
constexpr Gate images = since(420, 310).or_with(Extension::ARB_shader_image_load_store);
constexpr Gate image_atomics =
    since(420, 320).or_with(Extension::OES_shader_image_atomic).or_with(Extension::ARB_shader_image_load_store);
constexpr Gate enhanced_layouts = since(440, never).or_with(Extension::ARB_enhanced_layouts);
constexpr Gate sample_variables =
    since(400, 320).or_with(Extension::OES_sample_variables).or_with(Extension::ARB_sample_shading);
constexpr Gate gpu_shader5 = or_twins(since(400, 320), Extension::EXT_gpu_shader5, Extension::OES_gpu_shader5)
                                 .or_with(Extension::ARB_gpu_shader5);
constexpr Gate sample_interpolation =
    since(400, 320).or_with(Extension::ARB_gpu_shader5).or_with(Extension::OES_shader_multisample_interpolation);
constexpr Gate doubles = since(400, never).or_with(Extension::ARB_gpu_shader_fp64);
constexpr Gate cube_arrays =
    or_twins(since(400, 320), Extension::EXT_texture_cube_map_array, Extension::OES_texture_cube_map_array)
        .or_with(Extension::ARB_texture_cube_map_array);
constexpr Gate multisample_textures = since(150, 310).or_with(Extension::ARB_texture_multisample);
constexpr Gate multisample_arrays = since(150, 320)
                                        .or_with(Extension::ARB_texture_multisample)
                                        .or_with(Extension::OES_texture_storage_multisample_2d_array);
constexpr Gate rectangle_textures = since(140, never).or_with(Extension::ARB_texture_rectangle);
constexpr Gate external_textures =
    with(Extension::OES_EGL_image_external).or_with(Extension::OES_EGL_image_external_essl3);
constexpr Gate uniform_blocks = since(140, 300).or_with(Extension::ARB_uniform_buffer_object);
constexpr Gate subroutines = since(400, never).or_with(Extension::ARB_shader_subroutine).under({Rules::OpenGl});

}  // namespace sheen::front::promoted
