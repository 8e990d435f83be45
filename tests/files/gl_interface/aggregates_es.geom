#version 320 es
// VERB: check
// FLAGS: --api gl
layout(points) in;
struct Light { float power; };
in vec4 rows[][2];
in Light light[];
in vec4 grid[][2][2];
out Light lights[2];
