// GLSL and ESSL for Vulkan, and for GL_ARB_gl_spirv.

#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sheen;
    const fuzz::Input input(data, size);
    fuzz::check_source(input, {.stage = input.choose(fuzz::Input::Kind, Stage::Callable),
                               .target_environment = input.choose(fuzz::Input::Rules, TargetEnvironment::OpenGl45),
                               .auto_map_locations = input.has_switch(4),
                               .auto_bind_uniforms = input.has_switch(4)});
    return 0;
}
