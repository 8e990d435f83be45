#version 450
// FLAGS: -Wall
// SHOW: Decorate.*NonReadable
layout(local_size_x = 1) in;
layout(binding = 0) writeonly buffer Data { float scaled; float measured; float only_written; } data;
void main() {
    data.scaled *= 2.0;
    data.only_written = sqrt(data.measured);
}
