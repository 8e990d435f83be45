#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Ahead;
layout(std430) buffer Plain;
layout(buffer_reference) buffer Fixed { int value; readonly int input_only; writeonly int output_only; };
layout(buffer_reference) buffer Fixed { int again; };
layout(buffer_reference) buffer Open { int values[]; };
layout(buffer_reference, buffer_reference_align = 12) buffer Odd { int value; };
layout(buffer_reference, binding = 0) uniform NoBuffer { int x; };
layout(location = 0) flat in Fixed passed;
struct Holder { Fixed fixed_one; };

void f(Ahead ahead, Fixed a, Open open, Holder holder, readonly Fixed view) {
    ahead.value;
    const Fixed constant = a;
    a == a;
    holder == holder;
    a = open;
    a.input_only = 1;
    view.value = 1;
    int read = a.output_only;
    open.values.length();
    Fixed(1);
    float(a);
    uvec2(a);
    a + 1;
#extension GL_EXT_buffer_reference2 : require
    open += 1;
    1 - a;
    a + a;
    a -= a;
    a[1.0];
    a++;
}

void main() {}
