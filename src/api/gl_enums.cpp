#include "api/gl_enums.h"

#include "base/fixed_text.h"
#include "sheen/gl_interface.h"

namespace sheen {
namespace {

struct EnumRow {
    FixedText<23> words;
    FixedText<45> name;  ///< Longer than any name, so that a zero byte follows.
    uint32_t value;
};

constexpr EnumRow enum_rows[] = {
    {"void", "GL_NONE", 0},
#define SHEEN_GL_ENUM(words, name, value) {words, name, value},
#include "api/gl_enums.def"
#undef SHEEN_GL_ENUM
};

}  // namespace

uint32_t api::find_gl_enum(std::string_view words) {
    for (const EnumRow& row : enum_rows) {
        if (row.words.view() == words) {
            return row.value;
        }
    }
    return 0;
}

std::string_view reflection::gl_enum_name(uint32_t value) noexcept {
    for (const EnumRow& row : enum_rows) {
        if (row.value == value) {
            return row.name.view();
        }
    }
    return {};
}

}  // namespace sheen
