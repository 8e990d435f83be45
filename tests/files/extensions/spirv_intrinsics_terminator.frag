// FLAGS: --target-env=vulkan1.3 -gVS
// SHOW: ^\s*OpTerminate
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 4416) void stop();
layout(location = 0) out vec4 color;
void main() {
    if (gl_FragCoord.x < 1.0) {
        stop();
        color = vec4(0);
    }
    color = vec4(1);
}
