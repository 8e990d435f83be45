#pragma once

#include <span>
#include <string_view>

#include "diag/diagnostics.h"
#include "ir/module.h"

namespace sheen::passes {

constexpr std::string_view gathered_block_name = "gl_DefaultUniformBlock";

/// Makes the loose uniforms of the stages of a program the members of one std140 block, in the order that they are
/// first declared in. Each stage that has any gets the whole block, as its first descriptor. `split_descriptors` must
/// have run.
void gather_uniforms(std::span<ir::Module* const> stages, diag::Diagnostics& diagnostics,
                     std::string_view name = gathered_block_name);

}  // namespace sheen::passes
