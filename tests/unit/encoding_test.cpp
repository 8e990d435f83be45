#include "base/encoding.h"

#include <gtest/gtest.h>

#include <string>

#include "base/scan.h"

namespace sheen {
namespace {

using namespace std::string_literals;

std::string decoded(const std::string& bytes) {
    Arena arena;
    const std::string_view text = decode_text(arena, bytes);
    EXPECT_EQ(std::string(text.data() + text.size(), scan_padding), std::string(scan_padding, '\0'));
    return std::string(text);
}

std::string utf16(std::u16string_view units, bool is_big_endian) {
    std::string bytes;
    for (const char16_t unit : units) {
        bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(is_big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

TEST(Encoding, EveryLineBreakBecomesOneLineFeed) {
    EXPECT_EQ(decoded("a\r\nb\rc\nd\r\r\n\r"), "a\nb\nc\nd\n\n\n");
}

TEST(Encoding, DropsTheByteOrderMarkAndATerminator) {
    EXPECT_EQ(decoded("\xEF\xBB\xBFtext\0"s), "text");
    EXPECT_EQ(decoded(""), "");
}

TEST(Encoding, KeepsBytesThatAreNotUtf8) {
    EXPECT_EQ(decoded("// \xE9\0\xFF"s), "// \xE9\0\xFF"s);
}

TEST(Encoding, ConvertsUtf16OfEitherOrder) {
    for (const bool is_big_endian : {false, true}) {
        EXPECT_EQ(decoded(utf16(u"\uFEFFa\u00E9\u500D\U0001F600\r\n", is_big_endian)), "a\u00E9\u500D\U0001F600\n");
        EXPECT_EQ(decoded(utf16(u"#version", is_big_endian)), "#version");
        EXPECT_EQ(decoded(utf16(std::u16string{0xFEFF, 0xD800, u'a', 0xD800}, is_big_endian)), "\uFFFDa\uFFFD");
    }
}

TEST(Encoding, TellsBinaryFilesFromText) {
    EXPECT_TRUE(looks_binary("\x03\x02\x23\x07\0\0\x01\0"s));
    EXPECT_TRUE(looks_binary("\x89PNG\n\x1A\n\0\0"s));
    EXPECT_FALSE(looks_binary("float a; /* \0\x01\x02\x03\x04 */"s));
    EXPECT_FALSE(looks_binary("float\f a;\x1A"));
}

TEST(Encoding, RefusesMalformedUtf8) {
    EXPECT_EQ(first_code_point("\xC2\xA0!").value, 0xA0U);
    EXPECT_EQ(first_code_point("\U0001F600").length, 4U);
    for (const char* text : {"\x80", "\xC2", "\xC2!", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"}) {
        EXPECT_FALSE(first_code_point(text).is_valid) << text;
        EXPECT_EQ(first_code_point(text).length, 1U) << text;
    }
}

}  // namespace
}  // namespace sheen
