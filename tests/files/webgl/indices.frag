// VERB: check
// FLAGS: --api webgl2
precision mediump float;
uniform int choice;
uniform vec4 colors[4];
uniform sampler2D map;
int first() { return 0; }
void main() {
    vec4 color = colors[choice];
    for (int i = 0; i < 2; i++) {
        color.x += color[i + choice + 1];
        color += colors[first()];
        color += colors[int(texture2D(map, vec2(0.0)).x)];
        gl_FragData[i] = color;
    }
    gl_FragData[0] = color;
}
