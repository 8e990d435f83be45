// This program replaces the allocator, to count the memory in use and to make allocations fail.

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdlib>
#include <new>

#include "sheen/compiler.h"
#include "sheen/sheen.h"

namespace {

constexpr long unlimited = -1;
long allocations_left = unlimited;
size_t live_bytes = 0;

/// Stands before each allocation.
struct alignas(std::max_align_t) Header {
    size_t size;
};

constexpr sheen::Source valid{"valid.frag", R"(#version 450
#include "scale.h"
layout(location = 0) in vec4 source;
layout(location = 0) out vec4 color;
void main() {
    for (int i = 0; i < 4; ++i) { color[i] = source[i] * SCALE; }
}
)"};
constexpr sheen::Source invalid{"invalid.frag", "#version 450\nfloat x;\nfloat x;\nvoid main() {}\n"};

sheen::IncludeResult include_scale(const sheen::IncludeRequest& /*request*/) {
    return {"scale.h", "#define SCALE (1.0 / 3.0)\n"};
}

/// Lets `count` allocations succeed during `job`, and no more.
template <typename Job>
auto with_allocations(long count, const Job& job) {
    allocations_left = count;
    auto result = job();
    allocations_left = unlimited;
    return result;
}

void expect_recovery_from_every_failure(const sheen::Source& source) {
    const sheen::CompileOptions options{.include = include_scale};
    const sheen::Result expected = sheen::Compiler().compile(source, options);
    for (long count = 0;; ++count) {
        sheen::Compiler compiler;
        const sheen::Result starved = with_allocations(count, [&] { return compiler.compile(source, options); });
        if (starved.status == expected.status) {
            EXPECT_GT(count, 0);
            EXPECT_EQ(starved.spirv, expected.spirv);
            return;
        }
        ASSERT_EQ(starved.status, sheen::Status::OutOfMemory);
        const sheen::Result retried = compiler.compile(source, options);
        ASSERT_EQ(retried.spirv, expected.spirv);
        ASSERT_EQ(retried.log, expected.log);
    }
}

TEST(Memory, RunningOutIsAnErrorValueAndTheCompilerRecovers) {
    expect_recovery_from_every_failure(valid);
    expect_recovery_from_every_failure(invalid);
}

TEST(Memory, NoExceptionCrossesTheCApi) {
    EXPECT_EQ(with_allocations(0, sheen_compiler_create), nullptr);
    sheen_options* options = sheen_options_create();
    EXPECT_EQ(with_allocations(0, [&] { return sheen_options_define_macro(options, "A", "1"); }), SHEEN_OUT_OF_MEMORY);
    sheen_compiler* compiler = sheen_compiler_create();
    sheen_status status = SHEEN_OUT_OF_MEMORY;
    for (long count = 0; status == SHEEN_OUT_OF_MEMORY; ++count) {
        sheen_result* result = with_allocations(count, [&] {
            return sheen_compile(compiler, "a.frag", invalid.text.data(), invalid.text.size(), options);
        });
        status = sheen_result_status(result);
        sheen_result_destroy(result);
    }
    EXPECT_EQ(status, SHEEN_INVALID_INPUT);
    sheen_compiler_destroy(compiler);
    sheen_options_destroy(options);
}

TEST(Memory, AReusedCompilerDoesNotGrowAndGivesAllBack) {
    const sheen::CompileOptions options{.include = include_scale};
#ifdef NDEBUG
    constexpr int rounds = 100'000;
#else
    constexpr int rounds = 300;
#endif
    const size_t before = live_bytes;
    {
        sheen::Compiler compiler;
        ASSERT_TRUE(compiler.compile(valid, options).ok());
        ASSERT_TRUE(compiler.compile(valid, options).ok());
        const size_t warm = live_bytes;
        for (int round = 0; round < rounds; ++round) {
            ASSERT_TRUE(compiler.compile(valid, options).ok());
        }
        EXPECT_EQ(live_bytes, warm);
    }
    EXPECT_EQ(live_bytes, before);
}

}  // namespace

// These stay out of line, where the compiler cannot mistake `malloc` and `delete` for a mismatched pair.

[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
    if (allocations_left == 0) {
        return nullptr;
    }
    allocations_left -= allocations_left == unlimited ? 0 : 1;
    live_bytes += size;
    return new (std::malloc(sizeof(Header) + size)) Header{size} + 1;
}

[[gnu::noinline]] void* operator new(size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (memory != nullptr) {
        Header* header = static_cast<Header*>(memory) - 1;
        live_bytes -= header->size;
        std::free(header);
    }
}

[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
    operator delete(memory);
}
