#include <benchmark/benchmark.h>

#include <cstdlib>
#include <exception>
#include <iostream>

#include "program.h"

void sheen::bench::require_usage(bool is_right, const char* usage) {
    if (!is_right) {
        std::cerr << "usage: " << usage << '\n';
        std::exit(2);
    }
}

int main(int count, char** words) {
    benchmark::Initialize(&count, words);
    try {
        sheen::bench::run({words + 1, words + count});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
