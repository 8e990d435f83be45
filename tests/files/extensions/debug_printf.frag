// SHOW: OpExtension|OpExtInst|OpString
#version 450
#extension GL_EXT_debug_printf : require
#define NAME(value) debugPrintfEXT(#value)
layout(location = 0) in vec2 place;
void main() {
    debugPrintfEXT("\x41\102\1033 \'\"\?\\ // not a comment");
    debugPrintfEXT("%v2f %d", place, 3);
    NAME(place.x);
    "dropped";
    debugPrintfEXT("%d", ("dropped", 4));
}
