#version 440
// VERB: check
// FLAGS: --api gl
uniform Default { layout(offset = 16) vec4 first; };
layout(packed, align = 16) buffer Packed { vec4 second; };
layout(std140) uniform Backwards {
    layout(offset = 32) vec4 third;
    layout(offset = 0) vec4 fourth;
};
uniform Memory { readonly vec4 fifth; };
layout(std430) uniform Tight { vec4 sixth; };
uniform Unsized { vec4 seventh; } unsized[];
layout(xfb_offset = 4) out Captured { float narrow; double wide; };
