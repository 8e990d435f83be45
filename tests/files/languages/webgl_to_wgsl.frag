// FLAGS: --api webgl1 --to wgsl
precision mediump float;
uniform bool is_lit;
uniform sampler2D picture;
void main() {
    gl_FragColor = is_lit ? texture2D(picture, gl_FragCoord.xy) : vec4(0.0);
}
