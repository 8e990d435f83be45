#version 100
#extension GL_EXT_frag_depth : require
#extension GL_EXT_blend_func_extended : require
#extension GL_EXT_shader_texture_lod : require
#extension GL_EXT_shadow_samplers : require
#extension GL_OES_EGL_image_external : require
#extension GL_OES_standard_derivatives : require
// FLAGS: --api gl
precision mediump float;
uniform sampler2D image;
uniform samplerExternalOES video;
uniform lowp sampler2DShadow depths;

void main() {
    gl_DepthRangeParameters range = gl_DepthRange;
    vec2 place = gl_FragCoord.xy;
    gl_FragDepthEXT = range.near + range.diff * shadow2DEXT(depths, gl_FragCoord.xyz);
    gl_FragColor = texture2D(video, place) + texture2DGradEXT(image, place, dFdx(place), dFdy(place));
    gl_SecondaryFragColorEXT = texture2DLodEXT(image, place, float(gl_MaxDualSourceDrawBuffersEXT));
}
