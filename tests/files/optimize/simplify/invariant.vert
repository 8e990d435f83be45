// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir -ffast-math
#version 450
invariant gl_Position;
layout(location = 0) in vec4 position;
void main() {
    gl_Position = position * 3.0 * 5.0;
}
