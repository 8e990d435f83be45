#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sheen::test {

/// A module that follows the grammar and means nothing: number types and imports, then an instruction for each seed.
std::vector<uint32_t> random_module(std::span<const uint64_t> seeds);

}  // namespace sheen::test
