// The binary reader, with the disassembler, the validator, reflection and the lifter behind it.

#include <vector>

#include "checks.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace sheen;
    const fuzz::Input input(data, size);
    std::vector<uint32_t> words(input.contents().size() / sizeof(uint32_t));
    input.contents().copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(uint32_t));
    fuzz::check_module(input, words);
    return 0;
}
