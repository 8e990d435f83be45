#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sheen {

/// Up to `Capacity` characters held in place, so that a constant table of them needs no relocation when it is loaded.
template <size_t Capacity>
class FixedText {
    static_assert(Capacity <= UINT8_MAX);

public:
    constexpr FixedText() = default;

    // NOLINTNEXTLINE(google-explicit-constructor): table rows spell their text as plain literals.
    consteval FixedText(const char* text) : FixedText(std::string_view(text)) {}

    /// Text that is too long fails to compile.
    constexpr explicit FixedText(std::string_view text) : length_(static_cast<uint8_t>(text.size())) {
        for (size_t index = 0; index < text.size(); ++index) {
            characters_[index] = text[index];
        }
    }

    constexpr std::string_view view() const {
        return {characters_, length_};
    }

    constexpr bool operator==(const FixedText& other) const {
        return view() == other.view();
    }

private:
    char characters_[Capacity] = {};
    uint8_t length_ = 0;
};

}  // namespace sheen
