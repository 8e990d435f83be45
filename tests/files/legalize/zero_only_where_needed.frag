// FLAGS: --api webgl1
// SHOW: OpStore|Private
precision highp float;
uniform bool flag;
float unset;
float set_first;
void whole(out float assigned) { assigned = 1.0; }
void main() {
    set_first = 2.0;
    float initialized = flag ? 3.0 : 4.0;
    float later;
    float by_branch;
    later = 5.0;
    if (flag) { by_branch = 6.0; }
    whole(later);
    gl_FragColor = vec4(unset + set_first, initialized, later, by_branch);
}
