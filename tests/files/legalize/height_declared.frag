#version 120
// FLAGS: --api gl --flip-y
uniform int sheen_FramebufferHeight;
void main() { gl_FragColor = gl_FragCoord; }
