#version 450

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int STEPS = 1;

struct Particle {
    vec3 position;
    vec3 velocity;
    uint material;
};

layout(set = 0, binding = 2) uniform World {
    float drag[3];
    mat3 rotation;
    vec3 gravity;
} world;

layout(set = 1, binding = 5, std430) buffer Particles {
    uint count;
    Particle items[];
} particles;

layout(push_constant) uniform Frame {
    layout(offset = 16) float seconds;
} frame;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= particles.count) {
        return;
    }
    Particle particle = particles.items[index];
    for (int turn = 0; turn < STEPS; ++turn) {
        particle.velocity = particle.velocity * world.drag[particle.material] + world.gravity * frame.seconds;
        particle.position += world.rotation * particle.velocity * frame.seconds;
    }
    particles.items[index] = particle;
}
