#version 450
// SHOW: OpSpecConstant\b
// Up to nine decimal digits take a shorter way than other literals.
layout(constant_id = 0) const int zero = 0;
layout(constant_id = 1) const int nine_digits = 999999999;
layout(constant_id = 2) const int ten_digits = 1000000000;
layout(constant_id = 3) const int largest = 2147483647;
layout(constant_id = 4) const int all_bits = 4294967295;
layout(constant_id = 5) const int octal = 010;
layout(constant_id = 6) const int long_octal = 000000017;
layout(constant_id = 7) const uint suffixed = 99999999u;
layout(constant_id = 8) const float exponent = 1e2;
layout(constant_id = 9) const int continued = 12\
34;
shared float sum;
void main() {
    sum = zero + nine_digits + ten_digits + largest + all_bits + octal + long_octal + suffixed + exponent + continued;
}
