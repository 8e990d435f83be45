#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir
layout(location = 0) in vec2 v;
layout(location = 0) out float o[7];
void main() {
    o[0] = v.x * v.y;
    if (v.x > 0.0) {
        o[1] = v.y * v.x;  // The same product.
        o[2] = v.x - v.y;
    } else {
        o[3] = v.x - v.y;  // The other branch's is not visible.
        o[4] = v.y - v.x;
    }
    precise float exact = v.x * v.y;
    o[5] = exact;
}
