#version 410 compatibility
// FLAGS: --api gl
in gl_PerFragment { flat vec4 gl_Color; vec4 gl_TexCoord[2]; };

void main() {
    vec4 both[2] = gl_TexCoord;
    gl_FragColor = gl_Color + both[1];
}
