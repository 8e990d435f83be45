#version 430
// FLAGS: --api gl
// SHOW: OpName|OpMemberName|Decorate|OpExecutionMode
struct Light { vec3 color; sampler2D shadow; bool on; };
uniform Light lights[2];
uniform mat2 turn;
layout(binding = 0) uniform sampler2D kept;
layout(binding = 0) uniform Moved { vec4 moved; };
layout(binding = 2, offset = 4) uniform atomic_uint counter;
in vec2 zeta;
in mat2 alpha;
layout(location = 1) in float given;
out vec4 second;
out vec4 first;
void main() {}
