#version 450
layout(binding = 0) uniform samplerCube sky;

float luminance(vec3 color) { return color.g; }

void main() {
    float x = luminence(vec3(1.0));
    x = normalise(x);
    x = nothing_like_it(x);
    x = x(1.0);
    x = textureCube(sky, vec3(x)).x;
    x = noise1(x);
    // A poisoned argument gives no second error.
    x = max(missing, x);
    x = luminance(missing_too);
    {
        float step = 1.0;
        float luminance = 2.0;
        x = step(0.5, x);
        x = luminance(vec3(x));
    }
    x = step(0.5, luminance(vec3(x)));
}
