#version 460
// FLAGS: --passes=remove-dead-stores,remove-unused-values --print-ir
layout(location = 0) in float v;
layout(location = 0) out vec2 o;
void overwritten() { o.x = 1.0; if (v > 0.0) { o = vec2(2); } o = vec2(3); }
void part_stays() { o = vec2(1); o.x = 2.0; o.yx = vec2(3); }
void read_stays() { o = vec2(1); o = o.yx; }
void branch_stays() { o = vec2(1); if (v > 0.0) { o = vec2(2); } }
void return_stays() { o = vec2(1); if (v > 0.0) { return; } o = vec2(2); }
void call_stays() { o = vec2(1); o.x = 4.0; read_stays(); o = vec2(2); }
void main() { overwritten(); part_stays(); read_stays(); branch_stays(); return_stays(); call_stays(); }
