#version 450
// FLAGS: --target-env=vulkan1.3
// SHOW: OpVariable|OpCopyLogical
// A bool keeps OpCopyLogical from doing the whole copy, and the loop's variables may have no layout.
struct Item { bool on; float weights[2]; };
layout(binding = 0) uniform Source { Item items[40]; } source;
layout(binding = 1) buffer Target { Item items[40]; } target;

void main() {
    target.items = source.items;
}
