// VERB: check
// FLAGS: --api gl -flimit "MaxVertexAttribs 4 MaxFragmentInputVectors 1 MaxTextureImageUnits 3" limits.vert.glsl
#version 300 es
precision mediump float;
struct Material { sampler2D maps[2]; vec4 tint; };
uniform Material materials[2];
uniform sampler2D unused[3];
in vec3 normal;
in vec2 uv;
out vec4 color;
void main() { color = texture(materials[0].maps[0], uv + normal.xy); }
