// VERB: check
// FLAGS: --api webgl1
struct Bone { mat4 parts[2]; };
struct One { float value; };
struct Two { One inner[2]; };
struct Three { Two inner[2]; };
struct Four { Three inner[2]; };
uniform Bone bones[4];
uniform sampler2D maps[2];
uniform float scale;
attribute vec4 position;
float doubled = scale * 2.0;
vec2 pair = vec2(sin(doubled), 1.0);
const int last = 3;
#extension all : warn
void main() {
    int bone = int(position.w);
    vec4 sum = bones[bone].parts[bone] * \
        position;
    for (int i = last; i >= 0; --i) {
        sum[last - i] += pair[int(mod(float(i), 2.0))];
        { int i = 0; i++; }
    }
    for (float f = 0.0; f != 1.0; f += 0.25) { sum.x += f; }
    for (int i = 0; i < 2; i++) { sum += texture2D(maps[i], pair); }
    gl_Position = sum;
}
