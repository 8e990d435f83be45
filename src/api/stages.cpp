#include "api/stages.h"

#include <algorithm>

#include "base/fixed_text.h"
#include "sheen/compiler.h"

namespace sheen {
namespace {

// The two enumerations convert by a cast.
static_assert(static_cast<int>(Stage::Callable) == static_cast<int>(ShaderStage::Callable));

/// In the order of `Stage`.
constexpr FixedText<8> endings[] = {
    ".vert", ".tesc", ".tese", ".geom",  ".frag",  ".comp",  ".task",
    ".mesh", ".rgen", ".rint", ".rahit", ".rchit", ".rmiss", ".rcall",
};

}  // namespace

bool api::has_ending(std::string_view name, std::string_view ending) {
    const auto matches = [](char lower, char written) {
        return lower == (written >= 'A' && written <= 'Z' ? written - 'A' + 'a' : written);
    };
    return name.size() >= ending.size() && std::equal(ending.rbegin(), ending.rend(), name.rbegin(), matches);
}

ShaderStage api::to_internal(Stage stage) {
    return static_cast<ShaderStage>(stage);
}

std::optional<Stage> stage_from_file_name(std::string_view name) noexcept {
    constexpr std::string_view language_ending = ".glsl";
    if (api::has_ending(name, language_ending)) {
        name.remove_suffix(language_ending.size());
    }
    for (size_t index = 0; index < std::size(endings); ++index) {
        if (api::has_ending(name, endings[index].view())) {
            return static_cast<Stage>(index);
        }
    }
    return std::nullopt;
}

}  // namespace sheen
