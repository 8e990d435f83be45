#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "sheen/sheen.h"

namespace sheen::test {

struct Destroy {
    void operator()(sheen_compiler* compiler) const {
        sheen_compiler_destroy(compiler);
    }

    void operator()(sheen_options* options) const {
        sheen_options_destroy(options);
    }

    void operator()(sheen_result* result) const {
        sheen_result_destroy(result);
    }
};

/// Of any handle of the C API.
template <typename Handle>
using Owner = std::unique_ptr<Handle, Destroy>;

inline std::vector<uint32_t> module_of(const sheen_result* result) {
    const uint32_t* words = sheen_result_spirv(result);
    return {words, words + sheen_result_spirv_word_count(result)};
}

/// A fixture with a compiler and options of the C API.
class CTest : public testing::Test {
public:
    sheen_compiler* compiler() {
        return compiler_.get();
    }

    sheen_options* options() {
        return options_.get();
    }

    /// Until the next one.
    const sheen_result* keep(sheen_result* result) {
        result_.reset(result);
        return result;
    }

private:
    Owner<sheen_compiler> compiler_{sheen_compiler_create()};
    Owner<sheen_options> options_{sheen_options_create()};
    Owner<sheen_result> result_;
};

}  // namespace sheen::test
