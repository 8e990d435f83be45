#include "spirv/assemble/assemble.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace sheen::spirv {
namespace {

using Words = std::vector<uint32_t>;

/// The text is copied into memory of exactly its size, so that a sanitizer sees any read past its end.
Words assembled(std::string_view text) {
    const std::vector<char> bytes(text.begin(), text.end());
    Arena arena;
    diag::Sources sources(arena);
    diag::Diagnostics diagnostics(arena, {});
    Words words = {1, 2, 3};
    const bool succeeded = assemble(arena, sources, diagnostics, "test", {bytes.data(), bytes.size()}, {}, words);
    EXPECT_EQ(succeeded, !diagnostics.has_errors());
    EXPECT_EQ(succeeded, !words.empty());
    return words;
}

std::string widened(std::string_view text, bool is_big_endian) {
    std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char character : text) {
        bytes += is_big_endian ? std::string{'\0', character} : std::string{character, '\0'};
    }
    return bytes;
}

TEST(Assemble, ReadsTextHoweverItWasSaved) {
    const Words expected = {0x07230203, 0x10200, 0, 2, 0, 0x20013, 1};
    const std::string text = "; Version: 1.2\r\n%void = OpTypeVoid\r\n";
    EXPECT_EQ(assembled(text), expected);
    EXPECT_EQ(assembled("\xEF\xBB\xBF" + text), expected);
    EXPECT_EQ(assembled(text + '\0'), expected);
    EXPECT_EQ(assembled(widened(text, false)), expected);
    EXPECT_EQ(assembled(widened(text, true)), expected);
    EXPECT_EQ(assembled(widened(text, false).substr(2)), expected);
    EXPECT_EQ(assembled("; Version: 1.2\r%void = OpTypeVoid\r"), expected);
}

TEST(Assemble, TextMayEndAnywhere) {
    const std::string_view text = R"(                %a_long_name_for_a_string = OpString "\"")";
    const size_t blank = text.find('%');
    for (size_t length = 1; length <= text.size(); ++length) {
        const bool is_whole = length <= blank || length == text.size();
        EXPECT_EQ(!assembled(text.substr(0, length)).empty(), is_whole) << text.substr(0, length);
    }
}

TEST(Assemble, NamesAndGapsMayHaveAnyLength) {
    const Words expected = {0x07230203, 0x10600, 0, 3, 0, 0x20013, 1, 0x4001E, 2, 1, 2};
    for (size_t length = 1; length < 70; ++length) {
        for (const std::string& gap : {std::string(" "), std::string(length, ' '), "\r\n" + std::string(length, ' ')}) {
            // The two names differ only in their last character.
            const std::string first = '%' + std::string(length, 'a');
            const std::string second = '%' + std::string(length - 1, 'a') + 'b';
            std::string text;
            for (const char* token : {first.c_str(), "=", "OpTypeVoid", second.c_str(), "=", "OpTypeStruct",
                                      first.c_str(), second.c_str()}) {
                text.append(token).append(gap);
            }
            EXPECT_EQ(assembled(text), expected) << text;
        }
    }
}

}  // namespace
}  // namespace sheen::spirv
