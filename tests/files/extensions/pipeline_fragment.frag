// SHOW: OpCapability|OpExtension|OpExecutionMode|BuiltIn|PerVertex|Flat|Interlock|Helper|Terminate|Clock
#version 450
#extension GL_EXT_device_group : require
#extension GL_EXT_multiview : require
#extension GL_EXT_fragment_invocation_density : require
#extension GL_EXT_fragment_shading_rate : require
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_terminate_invocation : require
#extension GL_EXT_shader_realtime_clock : require
#extension GL_ARB_shader_stencil_export : require
#extension GL_ARB_post_depth_coverage : require
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_ARB_shader_clock : require
layout(post_depth_coverage) in;
layout(location = 0) pervertexEXT in int ids[];
layout(location = 1) pervertexEXT in Corner { vec3 normal; uint tag; } corners[2];
layout(location = 3) in float weight;
layout(location = 0) out vec3 color;
out int gl_FragStencilRefARB;
void main() {
    if (gl_ShadingRateEXT == gl_ShadingRateFlag4HorizontalPixelsEXT) {
        demote;
    } else if (helperInvocationEXT()) {
        terminateInvocation;
    }
    beginInvocationInterlockARB();
    gl_FragStencilRefARB = gl_DeviceIndex + gl_ViewIndex + gl_FragSizeEXT.y + gl_FragInvocationCountEXT + ids[2];
    endInvocationInterlockARB();
    color = corners[1].normal * gl_BaryCoordEXT + gl_BaryCoordNoPerspEXT * weight;
    color.xy += vec2(clock2x32ARB() + clockRealtime2x32EXT());
}
