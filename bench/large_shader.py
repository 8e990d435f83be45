"""Writes large fragment shaders in the manner of a material system: many functions, a few kinds of each."""

from pathlib import Path
from string import Template

PRELUDE = """#version 450
struct Light { vec4 position; vec4 colour; mat4 shadow_matrix; };
struct Surface { vec3 position; vec3 normal; vec2 uv; float roughness; };
layout(set = 0, binding = 0) uniform Scene { mat4 view; vec4 eye; int light_count; float time; } scene;
layout(set = 0, binding = 1, std430) readonly buffer Lights { Light lights[]; };
layout(set = 0, binding = 2) uniform sampler2D maps[8];
layout(set = 0, binding = 3) uniform sampler2DArrayShadow shadows;
layout(set = 0, binding = 4) uniform samplerCube sky;
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) flat in int in_material;
layout(location = 0) out vec4 out_colour;
"""

MATERIAL = Template("""
layout(set = 1, binding = $index) uniform Material$index { vec4 tint; vec2 scale; int mode; } material$index;

vec4 albedo$index(inout Surface surface) {
    vec2 uv = surface.uv * material$index.scale + vec2($weight, scene.time);
    vec4 colour = texture(maps[$map], uv);
    switch (material$index.mode) {
        case 0:
            colour *= material$index.tint;
            break;
        case 1:
            colour = mix(colour, textureLod(maps[$map], uv.yx, $weight), colour.a);
            break;
        default:
            surface.normal = normalize(surface.normal + texelFetch(maps[$map], ivec2(uv), 0).xyz);
    }
    surface.roughness = colour.a > 0.5 && uv.x < $weight ? colour.g : clamp(colour.r, 0.04, 1.0);
    return colour;
}

float shadow$index(vec3 position, int light) {
    vec4 clip = lights[light].shadow_matrix * vec4(position, 1.0);
    float lit = 0.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            lit += texture(shadows, vec4(clip.xy / clip.w + vec2(x, y) * $weight, light, clip.z));
        }
    }
    return lit / 9.0;
}

vec3 shade$index(Surface surface) {
    vec4 base = albedo$index(surface);
    vec3 to_eye = normalize(scene.eye.xyz - surface.position);
    vec3 sum = textureLod(sky, reflect(-to_eye, surface.normal), surface.roughness * 8.0).rgb;
    for (int light = 0; light < scene.light_count; ++light) {
        vec3 to_light = lights[light].position.xyz - surface.position;
        float facing = dot(surface.normal, normalize(to_light));
        if (facing <= 0.0) {
            continue;
        }
        float shine = pow(max(dot(surface.normal, normalize(to_light + to_eye)), 0.0), $weight / surface.roughness);
        sum += (base.rgb * facing + shine) * lights[light].colour.rgb * shadow$index(surface.position, light);
    }
    return sum;
}
""")

MAIN = Template("""
void main() {
    Surface surface = Surface(in_position, normalize(in_normal), in_uv, 1.0);
    vec3 colour = vec3(0.0);
    switch (in_material) {
$cases
    }
    out_colour = vec4(colour, 1.0);
}
""")


def large_shader(material_count: int) -> str:
    indexes = range(material_count)
    materials = (MATERIAL.substitute(index=index, map=index % 8, weight=(index + 1) / 256) for index in indexes)
    cases = (f"        case {index}: colour = shade{index}(surface); break;" for index in indexes)
    return PRELUDE + "".join(materials) + MAIN.substitute(cases="\n".join(cases))


def write_library(folder: Path, material_count: int = 40) -> list[str]:
    """A shader that includes every material, of which a macro chooses one. Returns glslc's arguments for a few."""
    text = PRELUDE + "#extension GL_GOOGLE_include_directive : require\n"
    for index in range(material_count):
        material = MATERIAL.substitute(index=index, map=index % 8, weight=(index + 1) / 256)
        comment = f"// Material {index} mixes its tint with a map, and is lit by every light of the scene.\n" * 4
        chosen = f"#if MATERIAL == {index}\n{material}#define SHADE(surface) shade{index}(surface)\n#endif\n"
        (folder / f"material{index}.glsl").write_text(comment + chosen)
        text += f'#include "material{index}.glsl"\n'
    shader = folder / "library.frag"
    shader.write_text(text + MAIN.substitute(cases="        default: colour = SHADE(surface);"))
    return [f"{shader}\t-DMATERIAL={index}" for index in range(0, material_count, 10)]
