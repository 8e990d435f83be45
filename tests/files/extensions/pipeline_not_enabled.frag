#version 450
layout(post_depth_coverage) in;
layout(location = 0) pervertexEXT in float corners[];
layout(binding = 0) uniform texture2D bare;
layout(binding = 1) uniform samplerCubeShadow cube;
layout(binding = 2) uniform image2D image;
void main() {
    int view = gl_ViewIndex;
    textureSize(bare, 0);
    textureLod(cube, vec4(0), 1.0);
    clock2x32ARB();
    demote;
    terminateInvocation;
}
