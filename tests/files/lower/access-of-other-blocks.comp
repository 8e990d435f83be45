#version 450
// FLAGS: --target-env=vulkan1.2
// SHOW: NonWritable|NonReadable|Restrict|Coherent
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 1) in;
layout(push_constant) restrict readonly uniform Push { float scale; } push;
coherent writeonly shared Tile { float value; } tile;
void main() {
    tile.value = push.scale;
}
