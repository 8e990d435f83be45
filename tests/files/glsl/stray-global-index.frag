// FLAGS: --api gl --to essl300
// A global that is never written becomes `const`, which must not make its uses as an index an error.
#version 300 es
precision highp float;
uniform vec4 colors[2];
out vec4 color;
int none = -1;
int last = 1;

void main() {
    color = none < 0 ? colors[last] : colors[none] + colors[last + 1];
}
