#version 450
layout(binding = 0) uniform Material { vec4 tint; } material;
struct Light { vec3 position; };
layout(location = 0) out vec4 color;
float helper() { return 1.0; }

void main() {
    float brightness = 1.0;
    color = vec4(brigthness);
    color *= brigthness;  // Silent: the mistake above stands for this one.
    color = tint;
    color = gl_FragCoords;
    color.x = helper;
    color.y = sin;
    color.z = Material;
    float brightness = 2.0;
    float gl_mine;
    {
        float color = 3.0;  // Hiding is allowed.
    }
}
