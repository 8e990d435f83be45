// FLAGS: -O --to essl320
// The shader still runs for each sample when no read of a `sample` input is left.
#version 450
layout(location = 0) sample in vec4 unread;
layout(location = 1) in Inputs { sample vec4 fine; vec4 coarse; } inputs;
layout(location = 0) out vec4 color;

void main() {
    vec4 unused = unread + inputs.fine;
    color = gl_FragCoord + inputs.coarse;
}
