#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform Settings { int limit; };
layout(binding = 1) readonly buffer Source { int fixed_count; };
layout(binding = 2, r32i) uniform readonly iimage2D only_read;
layout(binding = 3) uniform writeonly iimage2D only_written;
layout(binding = 4, rgba8ui) uniform uimage2D colors;
layout(binding = 5, rgba32f) uniform image2D floats;

void count(iimage2D target) { imageAtomicAdd(target, ivec2(0), 1); }

void main() {
    int local = 0;
    atomicAdd(local, 1);
    atomicMax(limit, 1);
    atomicOr(1, 1);
    atomicExchange(fixed_count, 1);
    imageStore(only_read, ivec2(0), ivec4(0));
    imageLoad(only_written, ivec2(0));
    imageAtomicMin(only_read, ivec2(0), 1);
    imageAtomicAnd(colors, ivec2(0), 1u);
    imageAtomicExchange(floats, ivec2(0), 1.0);
    imageSize(only_read) + imageSize(only_written);
}
