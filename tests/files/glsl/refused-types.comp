#version 460
// FLAGS: --to glsl460 --target-env=vulkan1.2
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_debug_printf : require
layout(buffer_reference) buffer Node { int value; };
layout(push_constant) uniform Push { Node head; };
layout(binding = 0) uniform accelerationStructureEXT scene;

void main() {
    debugPrintfEXT("here");
}
