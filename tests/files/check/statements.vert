#version 450
void main() {
    int whole = gl_VertexIndex;
    break;
    discard;
    switch (whole) { default: continue; }
    switch (1.0) { case 1: break; }
    switch (whole) {
        whole = 1;
        case whole: break;
        case 1: case 2: break;
        case 1u: break;
        default: break;
        default: { case 3: break; }
    }
    while (bool going) {}
    for (int step = 0; step < 2; ++step) { int step; }
}
