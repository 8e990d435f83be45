// Rings that spread from the pointer.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float radius = distance(fragCoord, iMouse.xy) / iResolution.y;
    vec3 phase = vec3(0.0, 0.6, 1.2) + 14.0 * radius - 2.0 * iTime;
    fragColor = vec4((0.5 + 0.5 * cos(phase)) * exp(-radius), 1.0);
}
