#version 450
layout(location = 0) out vec4 longer;
layout(location = 1) out vec2 low;
layout(location = 1, component = 2) out float high;
layout(location = 2) out Surface { vec3 normal; mat2 turn; } surface;
layout(location = 7) out vec4 nobody_reads;
layout(binding = 0) uniform Camera { vec4 eye; } camera;
layout(binding = 1) uniform texture2D heights[2];
layout(binding = 2) uniform sampler linear;
layout(binding = 3) buffer Idle { int idle; };
layout(push_constant) uniform Draw { vec4 shift; } draw;
layout(constant_id = 0) const float GAIN = 1.0;

void main() {
    longer = textureLod(sampler2D(heights[1], linear), camera.eye.xy, 0.0);
    low = draw.shift.xy;
    high = GAIN;
    surface.normal = vec3(1.0);
    gl_Position = longer;
}
