#version 450
// VERB: check
// FLAGS: --api gl
struct Material { sampler2D albedo; float gloss; };
uniform Material materials[2];
layout(location = 5000) uniform vec4 far;
layout(binding = 3) uniform atomic_uint counter;
layout(binding = 78) uniform sampler2D textures[3];
struct Target { image2D color; };
uniform Target target;
invariant in vec4 shade;
float total;
void main() {
    precise total;
}
