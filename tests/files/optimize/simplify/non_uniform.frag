// FLAGS: -O --target-env vulkan1.2
// SHOW: NonUniform|OpIAdd|OpAccessChain
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D images[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
void main() {
    color = texture(images[nonuniformEXT(index + 0)], vec2(0.5));
}
