#version 100
#extension GL_EXT_blend_func_extended : require
// FLAGS: --api gl
void main() {
    gl_FragColor = vec4(1.0);
    gl_SecondaryFragDataEXT[0] = vec4(0.5);
}
