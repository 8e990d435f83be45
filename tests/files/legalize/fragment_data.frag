#version 120
// FLAGS: --api gl
// SHOW: OpTypeArray|Location
void main() { gl_FragData[2] = vec4(1); }
