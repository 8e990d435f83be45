// A table of colours, with indices that are computed.
const vec3 stops[5] = vec3[](vec3(0.05, 0.0, 0.2), vec3(0.5, 0.0, 0.5), vec3(0.9, 0.25, 0.2), vec3(1.0, 0.7, 0.1), vec3(1.0));

vec3 ramp(float x) {
    float place = clamp(x, 0.0, 0.999) * 4.0;
    int stop = int(place);
    return mix(stops[stop], stops[stop + 1], fract(place));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    fragColor = vec4(ramp(uv.y + 0.2 * sin(6.0 * uv.x + iTime)), 1.0);
}
