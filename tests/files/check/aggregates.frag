#version 450
struct Faulty {
    float twice;
    int twice;
    void nothing;
    float open[];
    float ragged[2][];
    flat int first, second;
    struct Inner { int value; } inner;
    float preset = 1.0;
};
struct Empty {};

void main() {
    int size = 2;
    float real_size[2.0];
    float variable_size[size];
    float no_size[0];
    float negative_size[-1];
    void nothings[2];
    float huge[65536][65536];
    no_size[5] = variable_size[1];
}
