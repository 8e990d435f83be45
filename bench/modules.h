#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

namespace sheen::bench {

using Words = std::vector<uint32_t>;

inline Words read_module(const char* path) {
    Words words(std::filesystem::file_size(path) / sizeof(uint32_t));
    std::ifstream file(path, std::ios::binary);
    file.read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
    return words;
}

}  // namespace sheen::bench
