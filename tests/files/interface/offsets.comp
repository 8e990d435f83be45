#version 450
// SHOW: Decorate.*(Offset|Stride|RowMajor)
layout(local_size_x = 1) in;
layout(row_major) buffer;
struct Part { float weight; mat2x3 frame; };
layout(binding = 0) uniform Sized { float by_use[]; Part padded; } sized;
layout(binding = 1, std430) buffer Placed {
    layout(offset = 16) vec3 second;
    float in_the_gap;
    layout(offset = 0) vec2 first;
    layout(offset = 36, align = 64) float aligned;
    Part tight[];
};
layout(push_constant) uniform Push { float close[2]; float after; };
void main() {
    aligned = sized.by_use[2];
}
