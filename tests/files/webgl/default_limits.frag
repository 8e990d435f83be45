// VERB: check
// FLAGS: --api webgl1
precision mediump float;
float uniforms[gl_MaxVertexUniformVectors == 4096 && gl_MaxFragmentUniformVectors == 4096 ? 1 : -1];
float varyings[gl_MaxVaryingVectors == 31 && gl_MaxVertexAttribs == 16 ? 1 : -1];
float textures[gl_MaxTextureImageUnits == 32 && gl_MaxCombinedTextureImageUnits == 64 ? 1 : -1];
float buffers[gl_MaxDrawBuffers == 1 ? 1 : -1];
void main() {}
