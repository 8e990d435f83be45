#version 450
layout(constant_id = 0) const int specialized = 1;
layout(locaton = 0) in vec4 misspelt;
layout(binding = 0) in vec4 misplaced;
layout(location) in vec4 no_value;
layout(location = 1.5) in vec4 fraction;
layout(location = specialized) in vec4 not_yet_known;
layout(location = -1) in vec4 one_error, for_both;
layout(LOCATION = 9) in vec4 any_case;
layout(set = 63, binding = 0) uniform sampler2D far_set;
layout(std140 = 1, binding = 1) uniform Valued { float a; };
layout(shared, binding = 2) uniform Shared { float b; };
layout(align = 12, binding = 3) uniform Aligned { float c; };
layout(vertices = 3) out;
layout(std430) uniform;
layout(location = 0);
flat in;
void main() {}
