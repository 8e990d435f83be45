#version 450
// SHOW: OpSpecConstant|OpTypeArray
layout(local_size_x = 1) in;
layout(constant_id = 0) const int rows = 0;
shared vec4 tile[256 / rows][64 / rows - 1];
void main() {
    tile[3][2] = vec4(1.0);
}
