#version 450
spirv_decorate(0) float early;
spirv_type(id = 30) early_type;
#extension GL_EXT_spirv_intrinsics : require
layout(constant_id = 0) const int size = 2;
#define Empty spirv_type(id = 30)

spirv_execution_mode(id = 3, 7);
spirv_execution_mode(capabilities = [1], capabilities = [2], 7);
spirv_execution_mode(capabilities = [-1], 7);
spirv_execution_mode(capabilities = [1]);
spirv_execution_mode(17, size, 1, 1);
spirv_execution_mode_id(38, size, 1, 1);
spirv_instruction(id = 65536) void too_large();
spirv_instruction(set = "x") void no_id();
spirv_instruction(id = 1, 2) void with_operand();
spirv_instruction(id = 1) spirv_instruction(id = 2) void both();
spirv_instruction(id = 1) void with_body() {}
spirv_instruction(id = 1) void wide(spirv_literal vec2 x);
spirv_instruction(id = 1) void mixed(spirv_literal spirv_by_reference int x);
spirv_instruction(id = 1) void take(spirv_literal int x, spirv_by_reference vec2 y);
spirv_instruction(id = 2) void take(spirv_literal int x, spirv_by_reference vec2 y);
void plain(spirv_literal int x) {}

spirv_decorate(0, "text") float a;
spirv_decorate_string(5635) float b;
spirv_decorate(0) const float c = 1.0;
spirv_decorate(0) in vec4 gl_FragCoord;
spirv_decorate(0) uniform;
spirv_instruction(id = 1) float d;
spirv_storage_class(4) uniform sampler2D e;
spirv_storage_class(7) float f;
layout(offset = 4) spirv_storage_class(4) float g;
layout(location = 0) in Empty h;
spirv_type(id = 30, float[]) i;
struct S { Empty j; spirv_decorate_id(1, 2) float k; };

void main() {
    spirv_execution_mode(7);
    spirv_storage_class(4) vec4 local;
    take(size, local.xy);
    Empty x, y;
    bool same = x == y;
    x = x + y;
    x = Empty(1);
    spirv_decorate_id(1, same) float z;
}

#extension GL_EXT_null_initializer : require
const Empty nothing = {};
