#pragma once

#include <functional>
#include <span>

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

inline constexpr diag::Error out_of_bindings{"out-of-bindings", "there is no room left for the binding of '{}'"};

enum class BindingRules : uint8_t {
    Vulkan,  ///< A binding that the source gives stays.
    /// OpenGL numbers textures, images and each kind of buffer apart, so a binding that the source gives stays only if
    /// no descriptor of another kind or count has it already.
    OpenGlToVulkan,
    OpenGl,  ///< Each kind is numbered apart, and each element of an array takes a number.
};

/// What the user wishes for the descriptors that have no set or no binding. A stage is named by its index.
struct BindingDefaults {
    std::function<uint32_t(size_t stage)> set;
    std::function<uint32_t(size_t stage, ir::ValueId descriptor, uint32_t set)> first_binding;
};

/// Gives each descriptor of a program's stages a set and a binding: the same in all, by name. Those that have none get
/// the free ones in the order of their declarations.
void assign_bindings(std::span<ir::Module* const> stages, BindingRules rules, const BindingDefaults& defaults,
                     diag::Diagnostics& diagnostics);

/// The elements of an array in all its dimensions, or 1 for another type. A specialized length counts as its default,
/// and any other that is not known as one.
uint32_t count_elements(const ir::Module& module, ir::TypeId type);

}  // namespace sheen::passes
