// FLAGS: --passes=promote-variables,simplify,remove-unused-values --print-ir
#version 450
layout(binding = 0) buffer Data { int count; int result; };
void main() {
    int same = 4;
    int differs = 1;
    if (count > 0) {
        same = same * 1;
        differs = 2;
    }
    for (int i = 0; i < count; i++) {
        same += 0;
    }
    result = same + differs;
}
