// Ray marching: two spheres that melt into each other, over a floor, with soft shadows.
float smoothUnion(float a, float b, float reach) {
    float share = clamp(0.5 + 0.5 * (b - a) / reach, 0.0, 1.0);
    return mix(b, a, share) - reach * share * (1.0 - share);
}

float scene(vec3 p) {
    float large = length(p - vec3(-0.45, 0.0, 0.0)) - 0.7;
    float small = length(p - vec3(0.65, 0.3 * sin(iTime), -0.2)) - 0.42;
    return min(smoothUnion(large, small, 0.35), p.y + 0.75);
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.01, 0.0);
    return normalize(vec3(scene(p + e.xyy) - scene(p - e.xyy), scene(p + e.yxy) - scene(p - e.yxy),
                          scene(p + e.yyx) - scene(p - e.yyx)));
}

float shadow(vec3 origin, vec3 direction) {
    float light = 1.0;
    for (float t = 0.1; t < 2.5; t += 0.1) {
        light = min(light, 4.0 * scene(origin + t * direction) / t);
    }
    return clamp(light, 0.0, 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(0.0, 0.35, -3.0);
    vec3 ray = normalize(vec3(uv.x, uv.y - 0.3, 2.4));
    float t = 0.0;
    int steps = 0;
    while (steps < 96 && t < 12.0) {
        t += scene(eye + t * ray);
        steps++;
    }
    vec3 p = eye + min(t, 12.0) * ray;
    vec3 normal = normalAt(p);
    vec3 sun = normalize(vec3(0.7, 0.8, -0.5));
    vec3 paint = mix(vec3(0.75), 0.55 + 0.45 * cos(vec3(0.0, 2.0, 4.0) + 1.6 * p.x), smoothstep(-0.74, -0.68, p.y));
    vec3 lit = paint * (0.15 + 0.1 * normal.y + max(dot(normal, sun), 0.0) * shadow(p, sun));
    lit += 0.5 * pow(max(dot(reflect(ray, normal), sun), 0.0), 24.0);
    vec3 sky = vec3(0.55, 0.7, 0.9) - 0.5 * ray.y;
    fragColor = vec4(sqrt(mix(lit, sky, smoothstep(3.5, 9.0, t))), 1.0);
}
