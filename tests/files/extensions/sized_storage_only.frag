// FLAGS: --target-env=vulkan1.2
// SHOW: OpCapability|OpExtension
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) uniform Constants { f16vec4 tint; i8vec2 shift; };
layout(binding = 1) buffer Data { float16_t h; f16vec4 v; int8_t i; uint8_t u; int16_t s; u16vec2 w; float f[300]; };
layout(push_constant) uniform Push { uint16_t count; uint8_t flag; };
layout(location = 0) in f16vec2 coordinate;
layout(location = 0) out f16vec4 color;
void main() {
    h = tint.y;
    h = float16_t(1.5);
    v = f16vec4(vec4(tint) * 2.0);
    v = f16vec4(coordinate, h, 1);
    i = int8_t(u);
    u = uint8_t(int(shift.x) + 1);
    u = uint8_t(200);
    s = int16_t(flag);
    w = u16vec2(f[0]);
    f[u] = float(i) + float(bool(count)) + mat2(v)[1].x;
    color = f16vec4(f[1]);
}
