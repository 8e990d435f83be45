#version 450
// FLAGS: -Wall
const uint largest = 4294967295u;
const int all_bits = 0xFFFFFFFF;
const int too_large = 4294967296;
const int octal = 019;
const int no_digits = 0x;
const int wrong_suffix = 12px;
const float no_point = 1f;
const float no_exponent = 1e+;
const float unsigned_float = 1.0u;
const float huge = 1e39;
const float tiny = 1e-46;
const double fits = 1e39lf;
void main() {}
