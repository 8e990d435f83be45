// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir -ffast-math
#version 450
layout(binding = 0) buffer Data { float value; };
void main() {
    precise float kept = (value + 1.0 + 2.0) * 1.0;
    value = kept * 1.0;
}
