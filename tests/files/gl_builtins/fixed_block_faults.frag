#version 410 compatibility
// FLAGS: --api gl
float fog = gl_FogFragCoord;
in gl_PerFragment { float gl_FogFragCoord; vec3 gl_Color; vec4 gl_Position; vec4 gl_TexCoord[9]; } named;
in gl_PerFragment { vec4 gl_Color; };
flat in vec4 gl_Color;

void main() {
    gl_FragColor = gl_SecondaryColor;
    gl_Color = vec4(1);
}
