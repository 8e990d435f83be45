#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/types.h"
#include "spirv/grammar/grammar.h"
#include "write/spirv/section.h"

namespace sheen::write {

/// The capabilities and extensions that a module needs, in the order in which it comes to need them.
class Requirements {
public:
    void reset(uint32_t version);

    /// Does nothing if the capability is declared already, or implied by one that is.
    void add(spirv::Capability capability);

    /// Declares each, implied or not. Call it before any is added.
    void declare_all(std::span<const spirv::Capability> capabilities);

    /// `name` must outlive the writing of the module.
    void add_extension(std::string_view name);

    void add_for(spirv::Op op) {
        add_for(spirv::instruction_info(op).availability());
    }

    /// A value that the grammar lacks comes from inline SPIR-V, which states its own requirements.
    template <typename Enum>
    void add_for(spirv::OperandKind kind, Enum value) {
        if (const spirv::EnumerantInfo* known = spirv::find_enumerant(kind, static_cast<uint32_t>(value))) {
            add_for(known->availability());
        }
    }

    void add_for(ScalarKind scalar);
    void add_for(const ir::ImageType& image);
    void add_for(const ir::Decoration& decoration);

    void write(Section& section) const;

private:
    /// Where the grammar offers a choice and none of it is there yet, the first is taken.
    void add_for(const spirv::Availability& availability) {
        if (!availability.capabilities.empty()) {
            add_any_capability(availability);
        }
        if (availability.first_version > version_) {
            add_any_extension(availability);
        }
    }

    void add_any_capability(const spirv::Availability& availability);
    void add_any_extension(const spirv::Availability& availability);
    void enable(spirv::Capability capability);
    bool is_enabled(spirv::Capability capability) const;
    bool has_extension(std::string_view name) const;

    uint32_t version_ = 0;
    std::vector<spirv::Capability> declared_;
    std::vector<spirv::Capability> enabled_;  ///< The declared ones, and those that they imply.
    std::vector<std::string_view> extensions_;
};

}  // namespace sheen::write
