#version 450
struct Light { vec3 position; float radius; };

void main() {
    Light light; vec2 two; mat2 square; float row[3]; float open[]; int at;
    light.postion;
    two.z;
    two.xg;
    two.xxxxx;
    two.size;
    square.x;
    row.length;
    row.size();
    light.length();
    open.length();
    at[0];
    row[1.0];
    row[-1];
    row[3];
    two[2];
    square[2u];
    open[at];
}
