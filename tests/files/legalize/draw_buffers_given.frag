#version 120
// FLAGS: --api gl -flimit=MaxDrawBuffers=3
// SHOW: Location|OpTypeArray|OpStore
void main() { gl_FragColor = vec4(1); }
