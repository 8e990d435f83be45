#version 430
// VERB: check
// FLAGS: --api gl
subroutine float Shade(vec3 normal, out float extra);
subroutine(Shade) float fits(vec3 normal, out float extra) { return 1.0; }
subroutine(Shade) int wrong_result(vec3 normal, out float extra) { return 1; }
subroutine(Shade) float wrong_direction(vec3 normal, float extra) { return 1.0; }
subroutine(Shade) float wrong_count() { return 1.0; }
subroutine(Missing, fits) void unknown() {}
subroutine(Shade) float bodiless(vec3 normal, out float extra);
subroutine void WithBody() {}
subroutine int variable;
layout(index = 1) subroutine(Shade) float first(vec3 normal, out float extra) { return 1.0; }
layout(index = 1) subroutine(Shade) float second(vec3 normal, out float extra) { return 1.0; }
float second() { return 2.0; }
layout(location = 0) subroutine uniform Shade shades[2];
layout(location = 1) subroutine uniform Shade shade;
subroutine uniform Shade unsized[];
flat subroutine uniform Shade flat_shade;
void main() {
    float extra;
    subroutine uniform Shade local;
    shade(1.0, extra);
    shades(vec3(0), extra);
    shades[2](vec3(0), extra);
    shade = shades[0];
    Shade(vec3(0), extra);
}
