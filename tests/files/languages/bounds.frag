// FLAGS: --shadertoy --to agsl
void raise(inout int limit) {
    limit += iFrame;
}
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
    int limit = 4;
    raise(limit);
    for (int k = 0; k < limit; k++) {}
    for (int k = 0; k < 4; k += clamp(iFrame, 0, 1)) {}
    for (int k = 0; k < 4; k += clamp(iFrame, 1, 2)) {}
    for (int k = min(iFrame, 1); k < 4; k++) {}
    // A step that is NaN would end only the first of these.
    for (float t = 0.0; t < 4.0; t += max(iTime, 1.0)) {}
    for (float t = 0.0; !(t > 4.0); t += max(iTime, 1.0)) {}
    for (uint k = 10u; k > 5u; k += 0x3FFFFFFFu) {
        for (uint m = 0u; m < k; m++) {}
    }
}
