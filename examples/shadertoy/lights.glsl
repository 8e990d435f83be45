// Structs, `inout` and functions of matrices.
struct Light {
    vec2 place;
    vec3 color;
};

void shine(Light light, vec2 p, inout vec3 sum) {
    sum += light.color * 0.04 / (0.04 + dot(p - light.place, p - light.place));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    mat2 turn = mat2(cos(iTime), sin(iTime), -sin(iTime), 1.5 * cos(iTime));
    vec2 p = inverse(transpose(turn)) * (fragCoord / iResolution.xy - 0.5) * determinant(turn);
    Light lights[3] = Light[](Light(vec2(0.3, 0.0), vec3(1, 0.2, 0)), Light(vec2(-0.2, 0.25), vec3(0, 0.8, 0.3)),
                              Light(vec2(-0.1, -0.3), vec3(0.2, 0.2, 1)));
    lights[iFrame % 3].color *= 0.5;
    vec3 sum = vec3(0.0);
    for (int i = 2, used = 0; i >= 0; i--, used++) {
        if (used == iFrame) {
            continue;
        }
        shine(lights[i], p, sum);
    }
    fragColor = vec4(sum, 1.0);
}
