#version 450
// FLAGS: --to hlsl
// The unused varying and the position keep the registers before the clip distance, and the face comes last.
layout(location = 0) in vec2 unused;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(gl_FrontFacing);
    color.x = gl_ClipDistance[0];
    color.y = gl_PrimitiveID;
}
