// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(binding = 0) buffer Data { vec4 a; vec4 b; vec4 result; float part; };
void main() {
    vec4 x = a;
    vec4 y = b;
    result = x.wzyx.wzyx;
    result = vec4(x.x, x.y, y.z, y.x);
    result = vec4(x.xyz, 1.0);
    part = vec4(x.zw, y.xy).z;
    vec4 filled;
    filled.x = part;
    filled.y = 2.0;
    filled.zw = y.xx * 2.0;
    result = filled;
    int index = 2;
    part = (x + y)[index];
}
