#version 450

layout(local_size_x = 16, local_size_y = 16) in;

const uint bin_count = gl_WorkGroupSize.x * gl_WorkGroupSize.y;

layout(set = 0, binding = 0, rgba8) readonly uniform image2D picture;

layout(set = 0, binding = 1, std430) buffer Histogram {
    uint bins[bin_count];
};

shared uint local_bins[bin_count];

void main() {
    local_bins[gl_LocalInvocationIndex] = 0u;
    barrier();

    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(picture)))) {
        float luminance = dot(imageLoad(picture, pixel).rgb, vec3(0.2126, 0.7152, 0.0722));
        atomicAdd(local_bins[min(uint(luminance * float(bin_count)), bin_count - 1u)], 1u);
    }
    barrier();

    atomicAdd(bins[gl_LocalInvocationIndex], local_bins[gl_LocalInvocationIndex]);
}
