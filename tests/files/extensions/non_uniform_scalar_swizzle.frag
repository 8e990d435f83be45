#version 450
// SHOW: NonUniform$|OpAccessChain.*%data
// Selecting a component keeps the mark. An assignment does not give it (GL_EXT_nonuniform_qualifier).
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) flat in int index;
layout(location = 0) out vec3 color;
layout(binding = 0) buffer Data { float value; } data[];
void main() {
    nonuniformEXT int copy;
    color = vec3(data[nonuniformEXT(index).x].value, data[nonuniformEXT(index).xx.y].value, data[copy = index].value);
}
