// FLAGS: --to essl310
// A parameter cannot state a format, so the function names the image. ESSL 3.10 needs the index to stay constant.
#version 450
layout(binding = 0, rgba8) uniform image2D sources[2];
layout(binding = 2, rgba8) uniform image2D target;

vec4 fetch(image2D source, int x) {
    return imageLoad(source, ivec2(x, 0));
}

void copy(image2D from, image2D to) {
    imageStore(to, ivec2(0), fetch(from, 1));
}

void main() {
    copy(sources[0], target);
    copy(sources[1], target);
}
