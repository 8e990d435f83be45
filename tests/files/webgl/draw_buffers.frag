// VERB: check
// FLAGS: --api webgl1 --ext GL_EXT_draw_buffers
precision mediump float;
float buffers[gl_MaxDrawBuffers == 8 && GL_EXT_draw_buffers == 1 ? 1 : -1];
void main() {
    gl_FragData[1] = vec4(0.0);
}
