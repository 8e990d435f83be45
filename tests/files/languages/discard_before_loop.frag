#version 450
// FLAGS: --to wgsl
// A discarded fragment leaves the loops that might not end for it, and no others.
layout(location = 0) in float stride;
layout(location = 1) flat in int count;
layout(location = 0) out float sum;
float march() {
    float place = 0.0;
    while (place < 1.0) { place += stride; }
    return place;
}
void main() {
    sum = 0.0;
    while (sum < stride) { sum += 1.0; }
    if (stride <= 0.0) { discard; }
    for (int i = 0; i < count; i++) { sum += stride; }
    sum += march();
}
