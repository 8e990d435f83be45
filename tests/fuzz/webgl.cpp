// WebGL 1 and 2, and Shadertoy's form of the latter.

#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sheen;
    const fuzz::Input input(data, size);
    const bool is_vertex = input.choose(fuzz::Input::Kind, Stage::Compute) == Stage::Vertex;
    fuzz::check_source(input, {.stage = is_vertex ? Stage::Vertex : Stage::Fragment,
                               .target_environment = input.choose(fuzz::Input::Rules, TargetEnvironment::Vulkan14),
                               .api = input.has_switch(4) ? Api::WebGl1 : Api::WebGl2,
                               .extensions = {"GL_OES_standard_derivatives", "GL_EXT_draw_buffers", "GL_EXT_frag_depth",
                                              "GL_EXT_shader_texture_lod"},
                               .max_iterations = input.has_switch(6) ? 8U : 0U,
                               .shadertoy = input.has_switch(5)});
    return 0;
}
