#include "front/dialects/extension.h"

#include <iterator>

#include "base/fixed_text.h"
#include "base/word_index.h"
#include "front/dialects/gate.h"

namespace sheen::front {
namespace {

using enum Extension;

/// The rules that offer an extension.
enum class Offer : uint8_t {
    Any,
    Spirv,    ///< It has no meaning to a driver that reads GLSL.
    Gl,       ///< Only the rules of OpenGL and WebGL.
    Essl100,  ///< Those too, but no version after ESSL 1.00.
};

struct ExtensionRow {
    FixedText<59> name;
    Offer offer;
    uint16_t desktop_version;
    uint16_t es_version;
    uint8_t spirv_version;
    Extension implied[8];
};

/// Indexed by `Extension`.
constexpr ExtensionRow rows[] = {
    {"", Offer::Any, never, never, 0, {}},
#define SHEEN_EXTENSION(name, offer, desktop, es, spirv, ...) \
    {"GL_" #name, Offer::offer, desktop, es, spirv, {__VA_ARGS__}},
#include "front/dialects/extensions.def"
#undef SHEEN_EXTENSION
};

constexpr WordIndex<std::size(rows)> rows_by_name(rows);

const ExtensionRow& row_of(Extension extension) {
    return rows[static_cast<size_t>(extension)];
}

bool is_new_enough(const ExtensionRow& row, const Language& language) {
    if (language.is_es()) {
        return language.version >= row.es_version;
    }
    // A driver that has one of these offers it to every version.
    return language.version >= row.desktop_version ||
           (language.rules == Rules::OpenGl && row.name.view().starts_with("GL_ARB_"));
}

bool is_offered(Offer offer, const Language& language) {
    if (offer == Offer::Any) {
        return true;
    }
    return (offer == Offer::Spirv) == language.has_spirv_rules() &&
           (offer != Offer::Essl100 || language.version == 100);
}

bool is_in_language(Extension extension, const Language& language) {
    const ExtensionRow& row = row_of(extension);
    return is_offered(row.offer, language) && is_new_enough(row, language);
}

bool is_offered_by_webgl(Extension extension, const Language& language) {
    // WebGL 2 has these in ESSL 3.00, and so does not offer them to ESSL 1.00.
    const bool is_for_webgl1 = row_of(extension).offer == Offer::Essl100;
    return language.available.has(extension) && (language.rules == Rules::WebGl1 || !is_for_webgl1);
}

/// An implied extension needs no `--ext` of its own.
void apply_behavior(Language& language, Extension extension, ExtensionBehavior behavior) {
    if (!is_in_language(extension, language)) {
        return;
    }
    language.enabled.remove(extension);
    language.warned.remove(extension);
    language.beyond_target.remove(extension);
    if (behavior != ExtensionBehavior::Disable) {
        const bool fits_target = language.spirv_version >= first_spirv_version(extension);
        (fits_target ? language.enabled : language.beyond_target).add(extension);
    }
    if (behavior == ExtensionBehavior::Warn && language.enabled.has(extension)) {
        language.warned.add(extension);
    }
    for (const Extension implied : row_of(extension).implied) {
        apply_behavior(language, implied, behavior);
    }
}

}  // namespace

std::string_view extension_name(Extension extension) {
    return row_of(extension).name.view();
}

Extension find_extension(std::string_view name, uint32_t hash) {
    const ExtensionRow* row = rows_by_name.find(rows, name, hash);
    return row == nullptr ? None : static_cast<Extension>(row - rows);
}

bool is_available(Extension extension, const Language& language) {
    return is_in_language(extension, language) && (!language.is_webgl() || is_offered_by_webgl(extension, language));
}

uint32_t first_spirv_version(Extension extension) {
    const uint32_t version = row_of(extension).spirv_version;
    return ((version / 10) << 16U) | ((version % 10) << 8U);
}

void set_behavior(Language& language, Extension extension, ExtensionBehavior behavior) {
    if (is_available(extension, language)) {
        apply_behavior(language, extension, behavior);
    }
}

void set_behavior_of_all(Language& language, ExtensionBehavior behavior) {
    for (size_t index = 0; index < std::size(rows); ++index) {
        set_behavior(language, static_cast<Extension>(index), behavior);
    }
}

}  // namespace sheen::front
