// GLSL and ESSL as OpenGL and OpenGL ES take them.

#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sheen;
    const fuzz::Input input(data, size);
    fuzz::check_source(input, {.stage = input.choose(fuzz::Input::Kind, Stage::Compute),
                               .target_environment = input.choose(fuzz::Input::Rules, TargetEnvironment::Vulkan14),
                               .api = Api::OpenGl,
                               .flip_y = input.has_switch(4),
                               .remap_depth = input.has_switch(5)});
    return 0;
}
