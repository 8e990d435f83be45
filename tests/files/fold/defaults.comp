#version 450
// SHOW: Offset
layout(local_size_x = 4, local_size_x_id = 0, local_size_y = 3, local_size_z_id = 1) in;
layout(constant_id = 2) const int count = 5;
layout(constant_id = 3) const bool wide = true;
struct Sizes { int few; ivec2 many; };
const Sizes sizes = Sizes(1, ivec2(count, -count) * 2);
shared int slots[count + 1];

// Each offset shows the default length of the array before it.
layout(binding = 0) buffer Block {
    int twelve[gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z];
    int ten[wide ? sizes.many.yx[1] : sizes.few];
    int six[slots.length()];
    int last;
};

void main() {
    last = 1;
}
