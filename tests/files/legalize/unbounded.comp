#version 460
// FLAGS: --robust --target-env=vulkan1.2
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer List { float items[]; };
layout(binding = 0) uniform sampler2D maps[];
layout(push_constant) uniform Given { List list; int index; };
void main() { list.items[index] = texture(maps[index], vec2(0)).x; }
