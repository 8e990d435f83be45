#version 450
layout(constant_id = 0) const int count = 1;
layout(constant_id = 1) const float scale = 1.0;
const int table[] = {1, 2};

const float sum = scale + 1.0;
const float negated = -scale;
const float converted = float(count);
const vec2 mixed = vec2(count, 1);
const int truncated = int(scale);
const bool compared = scale > 0.0;
const int called = max(count, 2);
const int indexed = table[count];
const int sequenced = (count, 2);

void main() {}
