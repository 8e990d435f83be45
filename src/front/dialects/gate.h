#pragma once

#include <cstdint>
#include <string_view>

#include "base/stage.h"
#include "diag/diagnostics.h"
#include "front/dialects/extension.h"
#include "front/dialects/language.h"

namespace sheen::front {

/// Stands for a version that no source has.
constexpr uint16_t never = UINT16_MAX;

/// Where a word or a feature exists: `since(400, 320).or_with(Extension::ARB_gpu_shader5).in({ShaderStage::Fragment})`.
///
/// It is open when the stage and the rules fit, the feature has not been removed, and either the version is new
/// enough or one of the extensions is enabled. sksl_gates.h says how it reads in SkSL.
struct Gate {
    static constexpr unsigned most_extensions = 5;

    uint16_t desktop_version = 0;
    uint16_t es_version = 0;
    uint16_t desktop_removal = never;  ///< The compatibility profile keeps what was removed.
    uint16_t es_removal = never;
    StageSet stages = StageSet::all();
    RulesSet rules = glsl_rules;  ///< Never has `Rules::Sksl`.
    SkslLevel sksl = SkslLevel::Implied;
    Extension extensions[most_extensions] = {};

    constexpr Gate or_with(Extension extension) const {
        Gate gate = *this;
        unsigned free = 0;
        while (gate.extensions[free] != Extension::None) {
            ++free;
        }
        gate.extensions[free] = extension;
        return gate;
    }

    constexpr Gate in(StageSet only) const {
        Gate gate = *this;
        gate.stages = only;
        return gate;
    }

    constexpr Gate under(RulesSet only) const {
        Gate gate = *this;
        gate.rules = only - RulesSet{Rules::Sksl};
        return gate;
    }

    constexpr Gate in_sksl(SkslLevel level) const {
        Gate gate = *this;
        gate.sksl = level;
        return gate;
    }

    /// The gate of a built-in name, which SkSL has only if a level is given.
    constexpr Gate for_name() const {
        return sksl == SkslLevel::Implied ? in_sksl(SkslLevel::Never) : *this;
    }

    constexpr Gate removed_in(uint16_t desktop, uint16_t es) const {
        Gate gate = *this;
        gate.desktop_removal = desktop;
        gate.es_removal = es;
        return gate;
    }

    constexpr bool is_core_in(const Language& language) const {
        return language.version >= (language.is_es() ? es_version : desktop_version);
    }

    constexpr bool is_removed_in(const Language& language) const {
        return language.profile != Profile::Compatibility &&
               language.version >= (language.is_es() ? es_removal : desktop_removal) &&
               !language.enabled.has(Extension::ARB_compatibility);
    }

    constexpr bool has_rules_of(const Language& language) const {
        return rules.has(language.rules) || (language.is_relaxed && rules.has(Rules::RelaxedVulkan));
    }

    constexpr bool is_open(const Language& language) const {
        if (!stages.has(language.stage) || !rules.has(language.rules) || is_removed_in(language)) {
            return language.is_sksl() ? is_open_in_sksl(language) : language.is_relaxed && is_open_if_relaxed(language);
        }
        if (is_core_in(language)) {
            return true;
        }
        for (const Extension extension : extensions) {
            if (language.enabled.has(extension)) {
                return true;
            }
        }
        return false;
    }

    constexpr bool operator==(const Gate&) const = default;

    bool is_open_in_sksl(const Language& language) const;
    bool is_open_if_relaxed(const Language& language) const;

    /// One that this source could enable to open the gate, or `None`.
    Extension first_available_extension(const Language& language) const;
};

constexpr Gate always;

constexpr Gate since(uint16_t desktop, uint16_t es) {
    return {.desktop_version = desktop, .es_version = es};
}

constexpr Gate with(Extension extension) {
    return since(never, never).or_with(extension);
}

/// Whether `gate` is open. If not, reports what `subject` ("'dFdxFine'", "an array of arrays") needs: the stage, the
/// version or the `#extension` line. Warns where only a `: warn` extension opens it.
bool require(const Gate& gate, const Language& language, diag::Diagnostics& diagnostics, Span span,
             std::string_view subject);

}  // namespace sheen::front
