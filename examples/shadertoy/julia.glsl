// A Julia set, by a `do` loop that ends early.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 z = 1.4 * (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec2 c = 0.6 * vec2(cos(iTime), sin(iTime));
    float glow = 0.0;
    int count = 0;
    do {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if (dot(z, z) > 400.0) {
            break;
        }
        glow += exp(-dot(z, z));
    } while (++count < 10);
    fragColor = vec4(1.0 - exp(-glow * vec3(0.5, 0.25, 0.9)), 1.0);
}
