#pragma once

#include <cstdint>
#include <string_view>

namespace sheen::front {

/// The extensions that sheen supports, named as in `#extension` but without the `GL_`.
enum class Extension : uint8_t {
    None,
#define SHEEN_EXTENSION(name, ...) name,
#include "front/dialects/extensions.def"
#undef SHEEN_EXTENSION
};

class ExtensionSet {
public:
    constexpr void add(Extension extension) {
        words_[word(extension)] |= bit(extension);
    }

    constexpr void remove(Extension extension) {
        words_[word(extension)] &= ~bit(extension);
    }

    constexpr bool has(Extension extension) const {
        return (words_[word(extension)] & bit(extension)) != 0;
    }

private:
    static constexpr unsigned word(Extension extension) {
        return static_cast<unsigned>(extension) / 64;
    }

    static constexpr uint64_t bit(Extension extension) {
        return uint64_t{1} << (static_cast<unsigned>(extension) % 64);
    }

    uint64_t words_[4] = {};
};

/// The name with its `GL_`.
std::string_view extension_name(Extension extension);

struct Language;

/// The extension called `name`, with its `GL_`, or `None`. `hash` is the name's `hash_text`.
Extension find_extension(std::string_view name, uint32_t hash);

/// Whether the rules, the version and the profile of `language` may enable `extension`.
bool is_available(Extension extension, const Language& language);

/// The oldest SPIR-V that can express the extension, as a module's header spells it.
uint32_t first_spirv_version(Extension extension);

enum class ExtensionBehavior : uint8_t { Disable, Warn, Enable, Require };

/// Applies an `#extension` line to `extension` and to those that it implies.
void set_behavior(Language& language, Extension extension, ExtensionBehavior behavior);

/// Applies `#extension all`.
void set_behavior_of_all(Language& language, ExtensionBehavior behavior);

}  // namespace sheen::front
