#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sheen::test {

/// Does one kind of harm, which the seed picks. Most kinds keep the module readable, so that the rules get to see it.
void damage_module(std::vector<uint32_t>& words, uint64_t seed);

void damage_text(std::string& text, uint64_t seed);

}  // namespace sheen::test
