// Nothing bounds this loop but the resolution, so SkSL needs --max-iterations.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float height = 0.0;
    float wavelength = iResolution.x;
    while (wavelength > 3.0) {
        height += sin(6.2831853 * fragCoord.x / wavelength + iTime) * wavelength / iResolution.x;
        wavelength *= 0.55;
    }
    float depth = 0.5 + 0.12 * height - fragCoord.y / iResolution.y;
    fragColor = vec4(mix(vec3(1.0, 0.85, 0.6), vec3(0.0, 0.3, 0.5) * (1.0 - depth), smoothstep(-0.05, 0.05, depth)), 1.0);
}
