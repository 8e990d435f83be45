// FLAGS: --api webgl1 --ext GL_EXT_frag_depth --ext GL_OES_standard_derivatives --ext GL_EXT_shader_texture_lod
precision mediump float;
uniform sampler2D image;

void main() {
    gl_FragDepth = 0.5;
    gl_FragDepthEXT = 0.5;
    float slope = dFdx(gl_FragCoord.x);
    vec4 texel = texture2DLodEXT(image, gl_PointCoord, 0.0);
    texel = texture2DLod(image, gl_PointCoord, 0.0);
    slope = noise1(slope);
    int whole = abs(-1);
    gl_FragColor = gl_Color;
    gl_DepthRange.near = 0.0;
}
