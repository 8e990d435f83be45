#version 450
// FLAGS: --target-env=vulkan1.0
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Plain { float value; };
layout(push_constant) uniform Roots { Plain plain; };
void main() {
    coherent Plain seen = plain;
    seen.value = plain.value;
}
