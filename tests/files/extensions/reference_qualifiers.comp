#version 450
// FLAGS: --target-env=vulkan1.1
// SHOW: OpMemoryModel|Coherent|Volatile|NoContraction|= OpF(Mul|Add|Sub|Div)
#extension GL_EXT_buffer_reference : require
struct Exact { precise float value; };
layout(buffer_reference) buffer Plain { float loose; };
layout(buffer_reference) buffer Careful { precise float exact; Exact nested; };
layout(buffer_reference) coherent buffer Common { float seen; };
layout(push_constant) uniform Roots { Plain plain; Careful careful; Common known; float x; };
void main() {
    volatile Plain moving = plain;
    moving.loose = x / x;
    careful.exact = x * x;
    careful.nested = Exact(x + x);
    careful.nested.value = x - x;
    coherent Common same = known;
    same.seen = x;
}
