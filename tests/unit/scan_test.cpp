#include "base/scan.h"

#include <gtest/gtest.h>

#include <string>

namespace sheen {
namespace {

using PortableScanner = BlockScanner<PortableBlock>;

constexpr size_t text_size = 3 * scan_padding + 5;

TEST(Scan, BothScannersFindEveryByteAtEveryPlace) {
    for (int byte = 0; byte < 256; ++byte) {
        for (size_t place = 0; place < text_size; ++place) {
            std::string text = std::string(text_size, 'a') + std::string(scan_padding, '\0');
            text[place] = static_cast<char>(byte);
            const char* const begin = text.data();
            const char* const end = begin + text_size;
            const char* const wanted = byte == '#' || byte == '\n' ? begin + place : end;
            ASSERT_EQ((Scanner::find<'#', '\n'>(begin, end)), wanted) << byte << " at " << place;
            ASSERT_EQ((PortableScanner::find<'#', '\n'>(begin, end)), wanted) << byte << " at " << place;
        }
    }
}

TEST(Scan, AFarSearchFindsTheFirstMatchFromEveryStart) {
    constexpr size_t length = 2 * wide_size + 21;
    for (size_t place = 0; place <= length; ++place) {
        const std::string text = std::string(place, 'a') + "#\n#" + std::string(length + scan_padding, 'a');
        const char* const end = text.data() + length;
        for (size_t start = 0; start <= place; ++start) {
            ASSERT_EQ((Scanner::find_far<'\n', '#'>(&text[start], end)), &text[place]) << start << " to " << place;
            ASSERT_EQ((PortableScanner::find_far<'\n', '#'>(&text[start], end)), &text[place]);
        }
    }
}

TEST(Scan, BothScannersEndWordsAlike) {
    const std::string word_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (int byte = 0; byte < 256; ++byte) {
        const bool goes_on = word_characters.find(static_cast<char>(byte)) != std::string::npos;
        for (size_t place = 0; place < text_size; ++place) {
            std::string text = word_characters.substr(0, text_size) + std::string(scan_padding, '\0');
            text[place] = static_cast<char>(byte);
            const char* const wanted = text.data() + (goes_on ? text_size : place);
            ASSERT_EQ(Scanner::skip_word(text.data()), wanted) << byte << " at " << place;
            ASSERT_EQ(PortableScanner::skip_word(text.data()), wanted) << byte << " at " << place;
        }
    }
}

TEST(Scan, BothBlocksSkipRunsAlike) {
    for (size_t length = 0; length <= VectorBlock::size; ++length) {
        const std::string text = std::string(length, ' ') + 'x' + std::string(scan_padding, ' ');
        EXPECT_EQ(VectorBlock::first_other_than<' '>(text.data()), length);
        EXPECT_EQ(PortableBlock::first_other_than<' '>(text.data()), length);
    }
}

TEST(Scan, AMatchAfterTheEndDoesNotCount) {
    const std::string text = "abcde#" + std::string(scan_padding, '#');
    EXPECT_EQ(Scanner::find<'#'>(text.data(), text.data() + 3), text.data() + 3);
    EXPECT_EQ(PortableScanner::find<'#'>(text.data(), text.data() + 3), text.data() + 3);
}

}  // namespace
}  // namespace sheen
