// Integer remainders, shifts and a switch that falls through.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    ivec2 tile = ivec2(fragCoord) >> 2;
    vec3 color = vec3(0.1);
    switch ((tile.x + 2 * tile.y + iFrame) % 5) {
        case 0:
            color.r += 0.7;
        case 1:
            color.g += 0.5;
            break;
        case 3:
            color.b += 0.8;
            break;
        default:
            color += 0.15 * float(abs(tile.x - tile.y) & 3);
    }
    fragColor = vec4(color, 1.0);
}
