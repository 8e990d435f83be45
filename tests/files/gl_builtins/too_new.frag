// FLAGS: --api gl
uniform sampler2D image;
const float wave = sin(1.0);
layout(origin_upper_left) in vec4 gl_FragCoord;
varying vec4 gl_Color;

void main() {
    vec4 sum = texture(image, vec2(0.0));
    sum += texture2DLod(image, vec2(0.0), 1.0);
    sum += ftransform();
    sum.x = round(sum.y);
    sum.xy = gl_PointCoord;
    sum.x = gl_ClipDistance[0];
    int limit = gl_MaxImageUnits;
    limit = gl_NumSamples;
}
