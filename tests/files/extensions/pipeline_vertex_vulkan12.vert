// FLAGS: --target-env=vulkan1.2
// SHOW: OpCapability|OpExtension|OpDecorate.*BuiltIn
#version 460
#extension GL_ARB_shader_draw_parameters : require
#extension GL_ARB_shader_viewport_layer_array : require
#extension GL_OVR_multiview2 : require
#extension GL_EXT_fragment_shading_rate : require
layout(num_views = 2) in;
void main() {
    gl_Layer = gl_DrawID + gl_DrawIDARB + gl_BaseVertexARB + gl_BaseInstanceARB;
    gl_ViewportIndex = int(gl_ViewID_OVR);
    gl_PrimitiveShadingRateEXT = gl_ShadingRateFlag2VerticalPixelsEXT;
}
