#pragma once

#include "base/fixed_text.h"
#include "eval/scalar_words.h"
#include "front/tree/type.h"

// The parts that GLSL's type names are made of. The keyword table and `spell` both build on them.

namespace sheen::front {

/// A type's name while it is put together.
class TypeWord {
public:
    constexpr TypeWord& operator+=(std::string_view part) {
        for (const char character : part) {
            characters_[length_] = character;
            ++length_;
        }
        return *this;
    }

    constexpr std::string_view view() const {
        return {characters_, length_};
    }

private:
    char characters_[32] = {};
    size_t length_ = 0;
};

constexpr std::string_view digit_word(unsigned digit) {
    return std::string_view("01234").substr(digit, 1);
}

/// A square matrix has two names: `mat2`, and `mat2x2` with `spell_both_sizes`.
constexpr TypeWord numeric_word(const ScalarWords& words, unsigned rows, unsigned columns, bool spell_both_sizes) {
    TypeWord word;
    if (rows == 1) {
        word += words.scalar.view();
        return word;
    }
    word += words.prefix.view();
    word += columns == 1 ? "vec" : "mat";
    if (columns > 1 && (columns != rows || spell_both_sizes)) {
        word += digit_word(columns);
        word += "x";
    }
    word += digit_word(rows);
    return word;
}

constexpr TypeWord numeric_word(ScalarKind scalar, unsigned rows, unsigned columns) {
    return numeric_word(words_of(scalar), rows, columns, false);
}

constexpr TypeWord opaque_word(TypeKind kind, ScalarKind texel, ImageShape shape) {
    constexpr FixedText<12> kind_words[] = {"sampler", "texture", "image", "subpassInput", "sampler"};
    constexpr FixedText<11> dimension_words[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer", "ExternalOES"};
    TypeWord word;
    word += scalar_words[static_cast<unsigned>(texel)].prefix.view();
    word += kind_words[static_cast<unsigned>(kind) - static_cast<unsigned>(TypeKind::CombinedSampler)].view();
    if (kind != TypeKind::SubpassInput && kind != TypeKind::Sampler) {
        word += dimension_words[static_cast<unsigned>(shape.dimension)].view();
    }
    word += shape.is_multisampled ? "MS" : "";
    word += shape.is_arrayed ? "Array" : "";
    word += shape.is_shadow ? "Shadow" : "";
    return word;
}

}  // namespace sheen::front
