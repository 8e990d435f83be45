#version 120
// FLAGS: --api gl --to essl300
uniform sampler2D texture;
uniform float sample;

void main() {
    gl_FragColor = texture2D(texture, gl_TexCoord[1].xy) * gl_Color * sample + gl_Fog.color * gl_DepthRange.far;
}
