#version 100
// VERB: check
// FLAGS: --api gl
#pragma STDGL invariant(all)
precision mediump float;
invariant varying vec4 declared;
varying vec4 afterwards;
invariant afterwards, gl_FragCoord, gl_PointCoord, gl_FragColor;
invariant gl_FrontFacing;
varying vec4 used;
vec4 read() { return used; }
invariant used;
