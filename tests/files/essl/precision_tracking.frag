#version 100
// FLAGS: --api gl --print-ir
precision mediump float;
uniform sampler2D map;
varying highp vec2 exact;
varying vec2 rough;
void main() {
    vec2 relaxed = rough * 2.0;
    vec2 promoted = rough + exact;
    gl_FragColor = texture2D(map, exact) * dot(relaxed, promoted);
}
