// FLAGS: --shadertoy --to agsl
void mainImage(out vec4 color, in vec2 at) {
    int i = 0;
    while (i < 4) {
        if (at.x > 1.0) {
            continue;
        }
        i++;
    }
    int j = 0;
    while (j < 4) {
        j++;
        j = at.y > 1.0 ? 0 : j;
    }
    for (int k = 0; k < iFrame; k++) {}
    for (int k = 0; k < 4; k--) {}
    for (int k = 0; k < min(iFrame, 8); k++) {}
}
