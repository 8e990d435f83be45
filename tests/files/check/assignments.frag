#version 450
layout(location = 0) in vec2 coordinate;
layout(binding = 0) uniform Settings { float gain; };
layout(binding = 1) buffer Data { readonly float source; writeonly float sink; } data;
layout(push_constant) uniform Push { int index; } push;
layout(binding = 2) uniform sampler2D map;
const float half_turn = 3.14;

void change(const float fixed_value, sampler2D other) {
    fixed_value = 1.0;
    other = map;
}

void main() {
    vec3 color; int whole; bool flag; float open[];
    whole = 1.5;
    color = vec4(0.0);
    whole += 0.5;
    color.x *= color;
    color += vec2(1.0);
    coordinate.x = 0.0;
    gain++;
    --push.index;
    data.source = 1.0;
    color.x = data.sink;
    half_turn = 3.0;
    (whole + 1) = 2;
    color.xx = vec2(1.0);
    color.yy.x = 1.0;
    flag++;
    open = float[](1.0);
}
