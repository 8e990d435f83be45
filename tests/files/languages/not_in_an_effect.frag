// FLAGS: --shadertoy --to sksl
void mainImage(out vec4 color, in vec2 at) {
    color.r = fwidth(at.x);
    if (at.x < 0.0) {
        discard;
    }
}
