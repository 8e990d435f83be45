#version 450
layout(location = 0) in float term;
layout(location = 0) out float sum;
void main() {
    sum = term
// REPEAT 20000: + term
    ;
}
