// A lens over the picture in iChannel0, which parts its colours.
vec3 look(sampler2D picture, vec2 uv) {
    return texture(picture, uv).rgb;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec2 away = uv - iMouse.xy / iResolution.xy;
    float bulge = 0.4 * exp(-8.0 * dot(away, away));
    for (int channel = 0; channel < 3; channel++) {
        fragColor[channel] = look(iChannel0, uv - away * bulge * (1.0 + 0.2 * float(channel)))[channel];
    }
    fragColor.rgb = mix(fragColor.rgb, texelFetch(iChannel0, textureSize(iChannel0, 0) - 1, 0).rgb, 0.2);
}
