#version 450
// FLAGS: --to glsl450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data { int values[8]; float real; };
layout(std430, binding = 1) volatile buffer Flags { int flag; };
int state;

int next() { return ++state; }
int twice(int x) { x *= 2; return x; }
float twice(float x) { return x * 2.0; }
float pick(mat2 m, int i) { return m[i].x; }
void split(int whole, out int low, inout int rest) { low = whole & 1; rest += whole >> 1; }

void main() {
    int local = 1;
    // A temporary only where the order matters.
    values[0] = next() + local + twice(state);
    values[1] = local + next();
    values[2] = state + next();
    values[3] = next() - next();
    values[4] = flag - flag;
    values[local++] = local;
    values[local + 1] += 2;
    values[5] = local = twice(local);
    values[6] = local > 0 ? next() : twice(next());
    if (local > 1 && next() > 2) {
        split(state, values[local + 1], state);
    }
    split(local++, values[7], local);
    ivec2 pair = ivec2(1);
    split(local, pair.x, pair[local]);
    precise float exact = real * real + 1.0;
    real = twice(exact) + pick(mat2(real), pair.y);
}
