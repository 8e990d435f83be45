#version 150
// FLAGS: --api gl
#extension GL_ARB_arrays_of_arrays : require
#extension GL_ARB_gpu_shader5 : require
#extension GL_ARB_gpu_shader_fp64 : require
#extension GL_ARB_shader_storage_buffer_object : require
#extension GL_ARB_shading_language_420pack : require
uniform sampler2D layers[2];
uniform int which;
out vec4 color;

float take(float a, float b) {
    return 1;
}

float take(double a, double b) {
    return 2;
}

void main() {
    uint converted = which;
    double wide = converted + 1.0lf;
    float grid[2][2] = {{1, 2}, {3, 4}};
    float unsized[];
    unsized[0] = unsized.length();
    unsized[3] = take(1, 2);
    color = texture(layers[which], vec2(wide, grid[1][which])) + unsized[0];
}
