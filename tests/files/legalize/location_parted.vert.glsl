#version 450
layout(location = 0) out vec4 sent;
out vec4 tint;
out mat2 turn;
out vec2 shift;
layout(location = 5) out vec4 spare;
layout(location = 6) out vec4 extra;
void main() {
    sent = vec4(1.0);
    extra = vec4(2.0);
}
