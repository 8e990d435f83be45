#version 450
// FLAGS: --to msl
layout(binding = 0) uniform sampler1D ramp;
layout(location = 0) out vec2 level;
void main() {
    level = textureQueryLod(ramp, gl_FragCoord.x);
}
