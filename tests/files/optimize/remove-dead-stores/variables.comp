#version 460
// FLAGS: --passes=remove-dead-stores,remove-unused-values --print-ir
layout(binding = 0) buffer B { int i, r; };
int unread, kept;
void last_store() { int a[2]; a[0] = 1; r = a[i]; a[1] = 2; unread = 3; }
void next_round_stays() { int a[2]; do { r = a[0]; a[0] = 1; } while (i > r); }
void result_stays(out int x) { x = 1; kept = 2; }
void main() {
    last_store();
    next_round_stays();
    int x;
    result_stays(x);
    r = kept + x;
    kept = 4;  // Dead.
}
