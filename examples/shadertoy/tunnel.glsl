// Short code that counts on variables starting at zero, with hyperbolic functions and rounding.
void mainImage(out vec4 o, vec2 u) {
    vec2 p = (u + u - iResolution.xy) / iResolution.y;
    for (float i, depth; i++ < 12.;) {
        depth = i * .25 + fract(iTime) * .25;
        o += (1. + cos(round(i * .7) + vec4(0, 2, 4, 0))) * .03 / cosh(9. * (max(abs(p.x), abs(p.y)) * depth - .6));
    }
    o = tanh(3. * o);
}
