#version 460
#include "check.glsl"

struct Light { vec2 place; int ids[2]; };
const Light lights[] = {{vec2(0.0, 1), {2, 3}}, Light(vec2(-0.0, 1), int[](2, 3)), {vec2(0, 1), {2, 4}}};
const float nan = 0.0 / 0.0;
const float nans[1] = {nan};

void main() {
    // Each step is rounded to its own type.
    CHECK(16777216.0 + 1.0 + 1.0 == 16777216.0)
    CHECK(16777216.0lf + 1.0 + 1.0 == 16777218.0lf)
    CHECK(0.1 != 0.1lf && float(0.1lf) == 0.1)
    CHECK(isinf(3e38 * 2.0) && isinf(float(1e300lf)))
    CHECK(floatBitsToUint(-0.0) == 0x80000000u && floatBitsToUint(uintBitsToFloat(0x7F800123u)) == 0x7F800123u)

    // What the language leaves undefined still has a value.
    CHECK((-2147483647 - 1) / -1 < 0 && (-2147483647 - 1) % -1 == 0)
    CHECK(1 / 0 > 0 && 1u % 0u == 1u && 1 << 33 == 2)
    CHECK(int(1e20) == 2147483647 && uint(-1.0) == 0u && int(nan) == 0)

    CHECK(lights[0] == lights[1] && lights[1] != lights[2] && lights == lights)
    CHECK(lights[2].ids[1] == 4 && lights.length() == 3)
    CHECK(nans != nans && !(nan == nan) && !(nan >= nan))
    CHECK((false ? lights[0] : lights[2]).ids == int[](2, 4))
    CHECK(mat3x2(1, 2, 3, 4, 5, 6)[2][1] == 6.0 && (2).xxx == ivec3(2))
    CHECK(refract(dvec2(0, -1), dvec2(0, 1), 0.5) == dvec2(0, -1))
}
