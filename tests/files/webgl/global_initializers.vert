// VERB: check
// FLAGS: --api webgl1 -Wall
uniform float scale;
uniform sampler2D map;
attribute float weight;
float one() { return 1.0; }
float tolerated = scale + 1.0;
float from_attribute = tolerated + weight;
float from_call = one();
vec4 from_texture = texture2D(map, vec2(0.0));
float from_builtin = gl_DepthRange.near;
float from_write = (tolerated = 2.0);
void main() {
    gl_Position = from_texture * from_attribute * from_call * from_builtin * from_write;
}
