#version 410
layout(location = 0) out vec4 color;
float depth() {
    return gl_FragDepth;
}
out float gl_FragDepth;
layout(origin_upper_left) in vec4 gl_FragCoord;
in vec4 gl_FragCoord;
layout(pixel_center_integer) in vec4 gl_FragCoord;
out float gl_ClipDistance[];
void main() {
    color = vec4(gl_ClipDistance[8]);
    gl_FragColor = color;
}
