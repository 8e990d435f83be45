#version 450
layout(location = 0) in vec4 single;
layout(location = 1) in vec4 early[];
layout(location = 2) in vec4 pair[2];
layout(location = 3) in vec4 four[4];
vec4 fifth() {
    return early[4];
}
layout(triangles) in;
layout(lines) in;
layout(location = 4) in vec4 late[6];
layout(points) out;
layout(location = 0, stream = 1) out Block { layout(stream = 2) vec4 member; };
void main() {}
