#version 450
// FLAGS: --target-env=opengl --print-ir
struct Material { sampler2D map; float gain; };
layout(location = 0) uniform vec2 scale = vec2(1.0, 2.0);
layout(location = 1) uniform Material material;
layout(binding = 0, offset = 4) uniform atomic_uint counters[2][2];
layout(location = 0) out vec4 color;
float doubled = scale.x * 2.0;

uint bump(atomic_uint counter) {
    return atomicCounterIncrement(counter);
}

uint bump_second(atomic_uint row[2]) {
    return bump(row[1]);
}

vec4 shade(Material m) {
    return texture(m.map, scale) * m.gain;
}

void main() {
    color = shade(material) * float(bump_second(counters[int(doubled)]));
}
