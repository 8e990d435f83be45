#version 450
in vec2 uv;
out vec4 color;
uniform sampler2D picture;
uniform Tone { vec4 tint; };
buffer Data { vec4 bias; };
void main() {
    color = texture(picture, uv) * tint + bias;
}
