#version 450
// Each overload returns an array of another length, so a wrong choice fails to compile.
layout(local_size_x = 1) in;

int[1] widen(float x) { return int[1](0); }
int[2] widen(double x) { return int[2](0, 0); }
int[1] pair(double a, double b) { return int[1](0); }
int[2] pair(float a, double b) { return int[2](0, 0); }
int[3] pair(int a, double b) { return int[3](0, 0, 0); }
int[1] fill(out float x) { x = 1.0; return int[1](0); }
int[2] fill(out int x) { x = 1; return int[2](0, 0); }
int[4] min(vec2 a, vec2 b) { return int[4](0, 0, 0, 0); }
int[3] max(bool a) { return int[3](0, 0, 0); }

void main() {
    double wide;
    uint count;
    int from_int[1] = widen(1);
    int from_uint[1] = widen(1u);
    int exact[2] = widen(1.0lf);
    int first_exact[3] = pair(1, 1.0);
    int float_before_double[2] = pair(1u, 1.0);
    int promoted_out[1] = fill(wide);
    int converted_out[2] = fill(count);
    int replaced[4] = min(vec2(1.0), vec2(2.0));
    int replaced_after_conversion[4] = min(vec2(1.0), ivec2(2));
    int added[3] = max(true);
    vec3 still_built_in = min(vec3(1.0), 2.0);
    uint stays_unsigned = max(count, 1);
    float stays_single = clamp(still_built_in.x, 0, 1);
}
