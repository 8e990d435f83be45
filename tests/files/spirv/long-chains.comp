#version 450
layout(constant_id = 0) const int seed = 1;
layout(binding = 0) buffer Data { int x; bool b; };

void main() {
    const int c0 = seed
    // REPEAT 20000: + seed
    ;
    // REPEAT 20000: const int c{next} = c{i} + 1;\n
    x = c20000
    // REPEAT 20000: + x
    ;
    float a0[seed];
    // REPEAT 100: float a{next}[a{i}.length() * a{i}.length()];\n
    b = b
    // REPEAT 500: && x > {i}
    ;
}
