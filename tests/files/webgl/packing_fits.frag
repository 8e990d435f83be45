// VERB: check
// FLAGS: --api webgl1 -flimit=MaxVaryingVectors=8
precision mediump float;
varying vec4 a;
varying mat3 b;
varying vec2 c[3], d[2], e;
varying float f[3], g[2], h;
varying vec4 unused[8];
void main() {
    gl_FragColor = a + vec4(b[0], f[0] + g[0] + h) + vec4(c[0], d[0] + e);
}
