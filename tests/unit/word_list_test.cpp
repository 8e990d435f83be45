#include <gtest/gtest.h>

#include "write/text/words.h"

namespace sheen::write::text {
namespace {

constexpr WordList stems("float int int16_t ");

TEST(WordList, HasOnlyWholeWords) {
    for (const std::string_view word : {"float", "int", "int16_t"}) {
        EXPECT_TRUE(stems.has(word)) << word;
    }
    for (const std::string_view word : {"", "floa", "loat", "int16", "int16_t_and_much_more_than_the_list"}) {
        EXPECT_FALSE(stems.has(word)) << word;
    }
}

TEST(WordList, FindsStemsWithASize) {
    for (const std::string_view word : {"float", "float1", "int4", "float3x4", "int16_t2"}) {
        EXPECT_TRUE(is_sized_word(word, stems)) << word;
    }
    for (const std::string_view word : {"", "3x3", "float5", "floatx2", "float2x2x", "floats", "point2"}) {
        EXPECT_FALSE(is_sized_word(word, stems)) << word;
    }
}

}  // namespace
}  // namespace sheen::write::text
