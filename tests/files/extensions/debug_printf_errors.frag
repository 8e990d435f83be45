#version 450
void before() {
    debugPrintfEXT("early");
}
#extension GL_EXT_debug_printf : require
layout(binding = 0) uniform sampler2D image;
void main() {
    debugPrintfEXT(1);
    debugPrintfEXT("\q");
    debugPrintfEXT("\0");
    debugPrintfEXT("\x100");
    debugPrintfEXT("%d", before());
    debugPrintfEXT("%d", image);
    debugPrintfEXT("%d", "text");
}
