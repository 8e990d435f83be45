#version 450
// FLAGS: --to essl310
layout(local_size_x = 8) in;
layout(binding = 0, rgba8) uniform image2D source;
layout(binding = 1, rgba8) uniform image2D result;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(result, at, imageLoad(source, at));
}
