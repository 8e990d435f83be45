#version 450
// FLAGS: --to msl
// Each `volatile` and `coherent` is kept, or named in a warning.
layout(binding = 0) volatile buffer Flags { uint lock; uint ready[]; } flags;
layout(binding = 1) buffer Poses { float scale; volatile mat4 pose; };
layout(binding = 2, r32f) coherent uniform image2D picture;
void main() {
    flags.ready[0] = atomicCompSwap(flags.lock, 0u, 1u);
    imageStore(picture, ivec2(0), pose[0]);
}
