// VERB: check
// FLAGS: --api webgl1
uniform int choice;
uniform sampler2D maps[2];
attribute mat4 frame;
void main() {
    gl_Position = frame[choice] + texture2D(maps[choice], vec2(0.0));
}
