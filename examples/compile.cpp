// Compiles a shader that lives in memory, with a macro and an include, through the C++ API.

#include <cstdio>

#include "sheen/compiler.h"

namespace {

constexpr std::string_view shader = R"(#version 450
#include "tone.glsl"

layout(location = 0) in vec3 radiance;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(tone_map(radiance * EXPOSURE), 1.0);
}
)";

sheen::IncludeResult find_include(const sheen::IncludeRequest& request) {
    if (request.path == "tone.glsl") {
        return {.name = "tone.glsl", .text = "vec3 tone_map(vec3 c) { return c / (1.0 + c); }"};
    }
    return {.error = "this program has no such file"};
}

}  // namespace

int main() {
    sheen::CompileOptions options;
    options.target_environment = sheen::TargetEnvironment::Vulkan13;
    options.macros.push_back({"EXPOSURE", "1.5"});
    options.include = find_include;

    sheen::Compiler compiler;
    const sheen::Result result = compiler.compile({"tone.frag", shader}, options);
    std::fputs(result.log.c_str(), stderr);
    if (!result.ok()) {
        return 1;
    }
    std::printf("tone.frag: %zu words of SPIR-V\n", result.spirv.size());
    return 0;
}
