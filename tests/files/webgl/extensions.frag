// VERB: check
// FLAGS: --api webgl1 --ext GL_EXT_frag_depth
#if defined(GL_OES_standard_derivatives) || !defined(GL_EXT_frag_depth)
#error only what is available has a macro
#endif
#extension GL_OES_standard_derivatives : enable
precision mediump float;
#extension GL_EXT_frag_depth : disable
#pragma optimize(maybe)
#pragma debug(on)
void main() {
    gl_FragDepthEXT = dFdx(1.0);
}
