struct Light { vec3 position; float range[2]; };
layout(binding = 0) uniform Scene { Light light; };
layout(binding = 1) restrict buffer Lights { readonly int count; Light lights[]; } all_lights;
layout(binding = 2) uniform samplerBuffer texels;
layout(location = 0) out vec4 color;

void main() {
    if (gl_HelperInvocation) {
        discard;
    }
    all_lights.lights[all_lights.count] = light;
    color = texelFetch(texels, 0);
}
