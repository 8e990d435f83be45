#pragma once

#include <optional>

#include "passes/legalize/separate_samplers.h"
#include "write/text/image_operands.h"
#include "write/text/speller.h"

namespace sheen::write::text {

/// An access to texels, taken apart. Integers are signed, a projection is divided out, and a fetch has no offset.
struct Lookup {
    ImageAccess access;
    ir::ImageType image;
    ScalarKind texel_kind = ScalarKind::Float32;
    bool is_depth = false;  ///< Some lookup compares with this texture.
    ir::ValueId texture;    ///< A pointer, as is the sampler.
    ir::ValueId sampler;
    ir::ValueId coordinates;  ///< With the layer.
    ir::ValueId reference;
    ir::ValueId texel;  ///< What is written, as four components.
    uint32_t component = 0;
    ImageOptions options;
};

using Samplings = std::span<const passes::Sampling>;

/// Whether an instruction reads or writes texels of an image.
bool is_lookup(const ir::Module& module, ir::ValueId id);

/// Gives none if it has been refused, or rewritten as instructions that come in their turn. It fills only the handles
/// and the shape of a query.
std::optional<Lookup> read_lookup(Speller& speller, ir::ValueId id, Samplings samplings);

/// The coordinates without the layer, and the layer or none.
ir::ValueId position_of(Speller& speller, const Lookup& lookup);
ir::ValueId layer_of(Speller& speller, const Lookup& lookup);

/// Whether the lookup names the first level by a constant.
bool is_at_first_level(const Speller& speller, const Lookup& lookup);

/// "1d", "2d", "3d" or "cube".
std::string_view dimension_name(spirv::Dim dimension);

}  // namespace sheen::write::text
