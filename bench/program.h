#pragma once

#include <span>

// What the benchmark's programs share. main.cpp takes Google Benchmark's flags, and turns exceptions into a status.

namespace sheen::bench {

using Arguments = std::span<char* const>;

/// Each program defines this. It gets the arguments that are left, without the program's name.
void run(Arguments arguments);

/// Unless the arguments are right, ends the program with status 2 and this text.
void require_usage(bool is_right, const char* usage);

}  // namespace sheen::bench
