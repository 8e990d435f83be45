#version 310 es
struct Inner { float value; };
struct Outer { Inner inner; };
layout(location = 0) in vec4 attributes[2];
layout(location = 2) centroid in vec4 centered;
layout(location = 0) out float grid[2][2];
layout(location = 4) out Inner inners[2];
layout(location = 6) out Outer outer;
layout(location = 7) out Block { float member; };
layout(binding = 0) uniform Unsized { float values[]; float rows[][]; };
layout(binding = 1, rgba8) uniform highp image2D both_ways;
layout(binding = 2, rg8) readonly uniform highp image2D desktop_format;
void main() {}
