#pragma once

#include <cstdint>

#include "write/text/output.h"

// The digits of literals. A suffix, and what to write for an infinity or a NaN, are each language's own.

namespace sheen::write::text {

/// The fewest digits that read back as `value`, which is finite, with a point or an exponent: `1.0`, `-0.25`, `1e-7`.
/// They do so too in a compiler that reads a `float` as a `double` and then rounds it.
void write_float(Output& out, float value);
void write_float(Output& out, double value);

/// `0x7F800000`
void write_hexadecimal(Output& out, uint64_t value);

/// Decimal, unless the number is large and its bits are a pattern, as those of a mask are.
void write_unsigned(Output& out, uint64_t value);

/// The lowest number of `width` bits has no literal, and is written `(-2147483647 - 1)`. `suffix` follows the digits.
void write_signed(Output& out, int64_t value, unsigned width, std::string_view suffix = {});

}  // namespace sheen::write::text
