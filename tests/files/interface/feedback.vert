#version 450
layout(xfb_buffer = 1, xfb_stride = 16) out;
layout(xfb_stride = 32) out;
layout(location = 0, xfb_offset = 0) out vec2 first;
layout(location = 1, xfb_offset = 4) out float inside_first;
layout(location = 2, xfb_offset = 10) out float odd;
layout(location = 3, xfb_offset = 12) out vec2 too_far;
layout(location = 4, xfb_offset = 32) out float unsized[];
layout(location = 5, xfb_buffer = 0) out Block { layout(xfb_buffer = 2) float elsewhere; };
layout(location = 6, xfb_buffer = 2, xfb_offset = 256) out float wide;
layout(location = 7, xfb_buffer = 3, xfb_offset = 0) out Many { float each; } many[2];
layout(location = 9, xfb_buffer = 0, xfb_stride = 12, xfb_offset = 0) out double precise_value;
void main() {}
