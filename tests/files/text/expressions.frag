#version 450
// FLAGS: --to glsl450
layout(location = 0) in vec4 v;
layout(location = 1) flat in ivec4 n;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;

struct Pair { float first; vec2 second[2]; };

void main() {
    float a = v.x - (v.y - v.z) / (v.w * 2.0) * -v.x;
    vec3 b = a * v.y * v.xyz + 1.0 - 2.0 / v.zyx;
    int c = (n.x + n.y << 2 & 0xFF | ~n.z) % 7 - -(-n.w);
    uvec2 d = uvec2(n.xy) >> 3u & 0xFFFF0000u;
    bool e = a < 1.0 && (c > 2 || d.x != 3u) && !(v == vec4(1.0)) && !(a < b.x);
    bool f = e || texture(image, v.xy).r > 0.5 && texture(image, v.zw).g > 0.5;
    vec2 g = e ? vec2(c, d.y) : f ? texture(image, v.xy).xy : vec2(float(f));
    mat2 m = mat2(a) * mat2(g, g) + 1.0;
    m = matrixCompMult(m, -m);
    m *= 2.0;
    g *= m;
    Pair p = Pair(a, vec2[](g, b.yz));
    color = mix(v, vec4(b, p.second[c & 1].y), lessThan(v, vec4(0.5)));
    color.wx += g;
    color.yz = p == Pair(1.0, vec2[](g, g)) ? g : -g;
    color[c & 3] /= 3.0;
}
