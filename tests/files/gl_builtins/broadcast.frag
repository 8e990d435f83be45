#extension GL_EXT_draw_buffers : require
// FLAGS: --api webgl1 --ext GL_EXT_draw_buffers
void darken(inout mediump vec4 color) {
    color *= 0.5;
}

void main() {
    gl_FragColor = vec4(1.0);
    gl_FragColor.zx = vec2(0.0);
    gl_FragColor.y += 1.0;
    darken(gl_FragColor);
}
