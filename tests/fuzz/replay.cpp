// Takes libFuzzer's place: runs a fuzzer's checks on each file of the command line.

#include <fstream>
#include <iterator>
#include <span>
#include <vector>

#include "checks.h"

int main(int count, char** arguments) {
    for (const char* path : std::span(arguments + 1, arguments + count)) {
        std::ifstream file(path, std::ios::binary);
        if (!file) {
            return 1;
        }
        const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
        LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
    }
    return 0;
}
