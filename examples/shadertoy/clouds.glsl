// Value noise, in octaves. The hash has only whole numbers that a float holds exactly.
float hash(vec2 cell) {
    float n = mod(cell.x * 37.0 + cell.y * 101.0 + 0.5, 251.0) - 0.5;
    return mod(floor(n + 0.5) * floor(n + 7.5) + 0.5, 251.0) / 251.0;
}

float noise(vec2 p) {
    vec2 cell = floor(p);
    vec2 f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = 3.0 * fragCoord / iResolution.y + vec2(iTime, 0.0);
    float density = 0.0;
    for (float scale = 1.0; scale < 20.0; scale *= 2.0) {
        density += 0.5 * noise(p * scale) / scale;
    }
    fragColor = vec4(mix(vec3(0.2, 0.45, 0.85), vec3(1.0), smoothstep(0.3, 0.8, density)), 1.0);
}
