#version 300 es
// VERB: check
// FLAGS: --api webgl2 --ext GL_OVR_multiview2 -flimit=MaxVertexAttribs=4 -flimit=MaxVertexTextureImageUnits=3 -flimit=MaxVertexUniformBlocks=2
struct Material { sampler2D maps[2]; };
uniform Material materials[2];
uniform Camera { mat4 view; } cameras[3];
in mat4 frame;
in vec4 position;
in vec4 unused;
void main() {
    gl_Position = frame * position + texture(materials[0].maps[0], vec2(0.0));
}
