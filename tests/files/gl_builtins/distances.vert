#version 300 es
#extension GL_ANGLE_clip_cull_distance : require
// FLAGS: --api webgl2 --ext GL_ANGLE_clip_cull_distance
void main() {
    gl_ClipDistance[4] = 1.0;
    gl_CullDistance[3] = 1.0;
}
