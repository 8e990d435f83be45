#version 450
// FLAGS: --print-ir
layout(binding = 0) buffer Data { int count; int items[]; };

void nothing() {}

void main() {
    int i = count;
    bool cheap = i > 0 && i < 8;
    bool guarded = i < items.length() && items[i] != 0;
    bool effect = cheap || ++i > 2;
    vec2 selected = cheap ? vec2(1.0) : vec2(2.0);
    count = i != 0 ? 100 / i : 0;
    guarded ? nothing() : nothing();
}
