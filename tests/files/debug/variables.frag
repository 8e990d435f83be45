#version 450
// FLAGS: -gVS
// SHOW: OpExtension|OpExtInst.*Debug(Scope|Lexical|Local|Global|Declare|Value|Function|Type|Entry)
struct Light { vec3 position; float falloff[2]; };
layout(binding = 0) uniform Scene { mat2 turn; Light light; } scene;
layout(binding = 1) uniform sampler2D map;
layout(location = 0) out vec4 color;
void shade(float by_value, float changed, out vec4 result) {
    changed += by_value;
    result = vec4(changed);
}
void main() {
    float level = scene.light.falloff[0];
    while (true) {
        if (level > 1.0) {
            int level = 1;
            shade(level, 2.0, color);
            break;
        }
        level *= 2.0;
    }
}
