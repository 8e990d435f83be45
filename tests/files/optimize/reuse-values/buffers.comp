#version 460
// FLAGS: --passes=reuse-values,remove-unused-values --print-ir
layout(binding = 0) buffer A { int x, y; int list[]; } a;
layout(binding = 1) readonly buffer B { int x; } b;
layout(binding = 2) restrict buffer C { int x; } c;
layout(binding = 3) buffer D { int x, y; } d[2];
layout(binding = 4) uniform U { int i, j; };
int r;
void other_member() { r = a.x; a.y = 1; r = a.x; }
void restricted() { r = c.x; a.y = 1; r = c.x; }
void other_buffer_reloads() { r = b.x; a.y = 1; r = b.x; }
void other_descriptor_reloads() { r = d[0].x; d[1].y = 1; r = d[0].x; }
void other_index_reloads() { r = a.list[i]; a.list[j] = 1; r = a.list[i]; }
void own_store_reloads() { a.x = 1; r = a.x; }
void main() {
    other_member(); restricted();
    other_buffer_reloads(); other_descriptor_reloads(); other_index_reloads(); own_store_reloads();
}
