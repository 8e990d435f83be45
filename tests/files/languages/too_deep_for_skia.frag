// FLAGS: --shadertoy --to sksl
void mainImage(out vec4 color, in vec2 at) {
// REPEAT 40: if (at.x > {i}.0) { color.r += 1.0;\n
// REPEAT 40: }
}
