#version 450
// SHOW: OpCapability
layout(location = 0) in vec4 p;
layout(location = 1) in Inputs { vec2 list[2]; float lone; } inputs;
layout(location = 0) out vec4 color;

void main() {
    color = dFdx(p) + dFdy(p) + fwidth(p);
    color += dFdxFine(p) + dFdyFine(p) + fwidthFine(p) + dFdxCoarse(p) + dFdyCoarse(p) + fwidthCoarse(p);
    int index = int(color.x);
    color += interpolateAtCentroid(p) + interpolateAtSample(p.xxzw, index) + interpolateAtOffset(p[index], p.xy);
    color.xy += interpolateAtCentroid(inputs.list[index]) + interpolateAtSample(inputs.lone.xx, 0);
    color.x += interpolateAtCentroid(p.wzz[index]);
}
