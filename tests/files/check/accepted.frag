#version 450
// Corners of the grammar that must compile without a word.
layout(location = 0) out vec4 color;
layout(constant_id = 0) const int count = 2;
struct Pair { float first[2], second; } global_pair;
const struct { int value; } anonymous = {3};
float grown[];
float grown[4];
float[2] swapped(float[2] pair) { return float[](pair[1], pair[0]); }
void takes(float values[count], in out float) {}
float inverse(float value) { return 1.0 / value; }
void none(void) {}

void main() {
    float[] first = {1.0, 2,}, second = float[](1.0, 2.0, 3.0);
    float grid[][] = {first, swapped(first)};
    float open[];
    open[3] = grid[1].length() + second.length() + anonymous.value;
    float sized[count];
    takes(sized, open[0]);
    vec4(1.0).x;
    Pair(first, 1.0).second;
    Pair Pair = global_pair;
    const float scaled = open[3].xxx.y * Pair.second;
    for (int step = 0; bool going = step < 2; ++step) { color.x += float(going); }
    do none(void); while (false);
    switch (uint(scaled)) { case 1: int inner; case 2u: inner = 1; break; default: }
    scaled > 0.0 ? none() : none();
    color = (none(), vec4(inverse(scaled), grown[3], mat2(vec4(1.0))[0]));
}
