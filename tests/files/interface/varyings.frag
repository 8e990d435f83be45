#version 450
struct Pair { int first; float second; };
layout(location = 0) in bool flag;
layout(location = 1) in sampler2D image;
layout(location = 2) in Pair pair;
layout(location = 4) in double precise_value;
layout(location = 5) invariant in float steady;
layout(location = 6) flat in Whole { int count; };
layout(location = 7) in Mixed { uniform float stray; };
layout(location = 8) highp in Precise { float exact; };
layout(location = 0) flat out vec4 color;
layout(location = 1) out mat2 matrix;
layout(location = 3) out Pair structure;
layout(location = 5) out double wide;
out Colors { vec4 red; };
layout(index = 1) out vec4 second_source;
in gl_PerVertex { vec4 gl_Position; };
void main() {}
