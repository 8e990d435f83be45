#version 450
// FLAGS: --print-ir
layout(local_size_x_id = 7, local_size_y = 2) in;
layout(constant_id = 0) const int count = 3;
layout(constant_id = 1) const bool wide = false;
const uint doubled = uint(count) * 2u;
const ivec3 sizes = ivec3(ivec2(count), wide ? 4 : count);
shared float tile[gl_WorkGroupSize.x];
int initialised = count + 1;

void main() {
    const bool same = sizes.xy == ivec2(3);
    float values[count + 1];
    tile[doubled] = same ? float(values.length()) : float(sizes[initialised]);
}
