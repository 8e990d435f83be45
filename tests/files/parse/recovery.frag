#version 450
struct Light { vec3 position; }
layout(binding = 0) uniform Settings { float gain }
layout(location = 0) out vec4 color;
float broken(float value float other) { return value; }
42;

void main() {
    float first = 1.0
    float second = (first + ;
    if (first > ) { color = undeclared_in_body; } else { color = vec4(second); }
    for (int step = 0; step < 2 ++step) color.x += 1.0;
    color = vec4(first, second, , gain);
    float listed[] = {1.0, {2.0 3.0}, 4.0};
    color.x = broken(listed[0]);
    color.y = (float)1;
    color. = 1.0;
    do {} until (true);
    else color = vec4(0.0);
    color = struct { int value; }(1);
    color = still_checked;
}
