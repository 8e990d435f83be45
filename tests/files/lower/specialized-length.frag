// SHOW: OpSpecConstant|OpFunctionCall|ConstOffset
#version 460
layout(constant_id = 0) const int count = 3;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;

float rows[2][count];
int calls;

int next() {
    return calls++;
}

// The length is a constant, so the array is not evaluated.
const int width = rows[next()].length();

void main() {
    color = textureOffset(image, vec2(width), ivec2(rows[next()].length()));
}
