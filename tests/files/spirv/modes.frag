#version 450
// SHOW: OpCapability|OpExecutionMode|OpDecorate
layout(depth_greater) out float gl_FragDepth;
layout(location = 0) sample in float value;
layout(location = 0, index = 1) out vec4 second;
layout(binding = 0) uniform sampler1D ramp;
layout(binding = 1, rg16f) coherent writeonly uniform imageCubeArray cubes;
layout(binding = 2, input_attachment_index = 1) uniform subpassInputMS previous;

float never_called() {
    return gl_ClipDistance[0] + float(double(value));
}

void main() {
    gl_FragDepth = value + float(gl_PrimitiveID);
}
