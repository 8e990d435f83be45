#version 300 es
// VERB: check
// FLAGS: --api webgl2
precision mediump float;
float webgl_value;
struct _webgl_Light { float webgl_power; };
void webgl_run() {}
float has__underscores, my_webgl_value;
struct One { float value; };
struct Two { One inner; };
struct Three { Two inner; };
struct Four { Three inner; };
struct Five { Four inner[2]; };
struct Six { Five inner; };
float from_global = webgl_value;
void declared(float webgl_parameter);
void main() {}
