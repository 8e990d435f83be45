#version 450
// FLAGS: -Wall
layout(location = 0) out vec4 color;
const float spare_constant = 1.0;
float spare_global;
int;

void fill(out float value) { value = 1.0; }

void main() {
    float unused;
    float only_set = 0.0;
    only_set = 1.0;
    float unset;
    color.x = unset + unset;
    float summed;
    summed += 1.0;
    float previous;
    float filled;
    fill(filled);
    for (int step = 0; step < 2; ++step) {
        float fresh;
        color.y += step > 0 ? previous : fresh;
        previous = filled;
        fresh = 1.0;
    }
    float two__underscores = 1.0;
    color.z = two__underscores;
}
