// VERB: check
// FLAGS: --api webgl1 -flimit=MaxVaryingVectors=4 -flimit=MaxFragmentUniformVectors=3
// Both sets have fewer components than the grid, but an array cannot be split and a mat2 takes two whole rows.
precision mediump float;
varying float column[5];
struct Frame { mat2 turn; };
uniform Frame frames[2];
void main() {
    gl_FragColor = vec4(frames[0].turn) * column[0];
}
