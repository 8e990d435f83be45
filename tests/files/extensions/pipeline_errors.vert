#version 450
#extension GL_EXT_multiview : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_OVR_multiview : require
#extension GL_ARB_sparse_texture_clamp : require
layout(num_views = 0) in;
layout(binding = 0) uniform sampler2D plane;
void main() {
    int view = gl_ViewIndex + int(gl_ViewID_OVR);
    gl_Layer = 1;
    textureClampARB(plane, vec2(0), 1.0);
    demote;
}
