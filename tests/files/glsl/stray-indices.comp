// FLAGS: -O --to glsl450
// An index that becomes a constant must not be out of range in the text.
#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(constant_id = 1) const int CHOICE = 5;
layout(binding = 0) buffer Data { int n; mat2 m; uint pair[2]; uint rest[]; };
shared uint fixed_size[2];
shared uint specialized[COUNT];

void put(int index) {
    if (n > index) {
        fixed_size[index] = specialized[index];
        rest[-index] = pair[index] + uint(m[index].x);
    }
}

void main() {
    specialized[n] = 1u;
    put(9);
    if (CHOICE < 2) {
        pair[0] = fixed_size[CHOICE] + (gl_GlobalInvocationID + 1u)[CHOICE];
    }
}
