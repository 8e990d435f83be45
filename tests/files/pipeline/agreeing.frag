// VERB: reflect
// FLAGS: agreeing.vert.glsl --set LAYERS=5 --set GAIN=0.5
#version 450
layout(constant_id = 1) const int LAYERS = 3;
layout(location = 0) in vec3 shorter;
layout(location = 1, component = 2) flat in float high;
layout(location = 2) in Renamed { vec3 normal; mat2 turn; } surface;
layout(binding = 0) uniform Camera { vec4 eye; mat3 view; } camera;
layout(binding = 1) uniform sampler2D heights[LAYERS];
layout(binding = 3, r32f) uniform image2D target;
layout(push_constant) uniform Draw { layout(offset = 16) float alpha; } draw;
layout(location = 0) out vec4 color;

void main() {
    color = texture(heights[0], shorter.xy) * high + vec4(camera.view * surface.normal, draw.alpha);
    imageStore(target, ivec2(gl_FragCoord.xy), color);
}
