#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sheen/compiler.h"
#include "sheen/spirv.h"

// What the fuzzers share. A check that fails prints why, and aborts.

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace sheen::fuzz {

/// An input starts with four bytes that choose the options. tools/fuzz.py writes them into the seeds.
class Input {
public:
    enum Choice : uint8_t { Kind, Rules, TextTarget, Switches, ChoiceCount };

    Input(const uint8_t* data, size_t size) : bytes_(reinterpret_cast<const char*>(data), size) {}

    /// One of the values up to `last`.
    template <typename Enum>
    Enum choose(Choice choice, Enum last) const {
        return static_cast<Enum>(byte(choice) % (static_cast<unsigned>(last) + 1));
    }

    bool has_switch(unsigned bit) const {
        return ((byte(Switches) >> bit) & 1U) != 0;
    }

    std::string_view contents() const {
        return bytes_.size() < ChoiceCount ? std::string_view() : bytes_.substr(ChoiceCount);
    }

private:
    unsigned byte(Choice choice) const {
        return choice < bytes_.size() ? static_cast<uint8_t>(bytes_[choice]) : 0;
    }

    std::string_view bytes_;
};

void require(bool holds, std::string_view what, const Result& result);

/// The call succeeded, or else said what is wrong. Returns whether it succeeded.
bool has_verdict(const Result& result);

/// A source that is accepted must give a valid module with and without `-O`, and text or a refusal.
void check_source(const Input& input, CompileOptions options);

/// Any words get a verdict from every tool. A valid module stays valid when it is optimised.
void check_module(const Input& input, std::span<const uint32_t> words);

}  // namespace sheen::fuzz
