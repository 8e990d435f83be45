#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir --target-env vulkan1.2
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D images[];
layout(binding = 1) uniform sampler linear;
layout(location = 0) flat in int i;
vec4 r;
#define LOOK(index, x) textureLod(sampler2D(images[index], linear), vec2(x), 0.0)
void marked_stays() { r = LOOK(i, 0); r = LOOK(nonuniformEXT(i), 0); }
void each_block_loads() {
    r = LOOK(0, 0);
    if (i > 0) {
        r = LOOK(0, 0);  // Reused, though its descriptors would not be.
        r = LOOK(0, 1);
        r = LOOK(0, 2);
    }
}
void main() { marked_stays(); each_block_loads(); }
