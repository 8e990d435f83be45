#version 100
// VERB: check
// FLAGS: --api gl
#extension GL_OES_EGL_image_external : require
#extension GL_OES_texture_3D : require
#extension GL_EXT_shadow_samplers : require
uniform sampler2DShadow shadow_map;
uniform sampler2D flat_map;
uniform samplerCube cube_map;
uniform samplerExternalOES video;
uniform sampler3D volume;
int count;
void scoped() {
    precision lowp float;
    float inside;
}
float outside;
precision highp vec2;
lowp bool flag;
