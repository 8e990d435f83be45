#version 450
// FLAGS: --api gl --robust --to glsl450
out gl_PerVertex {
    float gl_PointSize;
};
void main() {
    gl_PointSize = 1.0;
}
