#version 460
// SHOW: OpCapability|OpExtension|OpMemoryModel|OpTypeForwardPointer|Aligned|Aliased|Restrict|OpConvert|OpBitcast
// FLAGS: --target-env=vulkan1.0
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer NeverDefined;
struct Links { Node nodes[2]; };
layout(buffer_reference, buffer_reference_align = 32) buffer Node {
    vec4 vector;
    Links links;
    float list[4];
    mat2 columns;
    layout(row_major) mat2 rows;
};
layout(binding = 0) buffer Roots { Links roots; NeverDefined handle; int index; uvec2 halves; };
Node global;

Node follow(restrict Node node, out Node copy) {
    copy = node;
    return node.links.nodes[1];
}

void main() {
    Links links = roots;
    restrict Node node = follow(links.nodes[index], global);
    node.vector = vec4(node.list[0], node.list[2], node.list[index], node.vector.y);
    node.vector.zx = node.columns[1] + node.rows[1];
    node.links = links;
    halves = uvec2(node[index]) + uvec2(handle);
}
