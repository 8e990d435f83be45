#version 420 core
// FLAGS: --api gl
uniform sampler2D image;
in gl_PerFragment { vec4 gl_Color; };
uniform gl_FogParameters fog;
out vec4 color;

void main() {
    color = texture2D(image, gl_TexCoord[0].xy);
    color = texture2D(image, vec2(0));
    color = gl_ModelViewMatrix[gl_MaxLights];
    color.xy = interpolateAtCentroid(gl_FragCoord.xy);
    memoryBarrierBuffer();
    gl_FragColor = color;
}
