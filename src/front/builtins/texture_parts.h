#pragma once

#include <cstdint>

#include "base/enum_set.h"
#include "front/builtins/intrinsic.h"
#include "front/dialects/gate.h"

namespace sheen::front {

/// Where a workgroup's invocations can take derivatives, and so find a level of detail as fragments do.
constexpr Gate workgroup_derivatives = with(Extension::KHR_compute_shader_derivatives)
                                           .or_with(Extension::NV_compute_shader_derivatives)
                                           .in(workgroup_stages);

/// The parts of the name of a function that reads a texture, which say what arguments it has.
enum class TexturePart : uint8_t { Sparse, Fetch, Gather, Proj, Lod, Grad, Offset, Clamp };

using TextureParts = EnumSet<TexturePart, uint8_t>;

constexpr TextureParts parts_of(Intrinsic intrinsic) {
    using enum TexturePart;
    switch (intrinsic) {
        case Intrinsic::TextureProj:
            return {Proj};
        case Intrinsic::TextureLod:
            return {Lod};
        case Intrinsic::TextureOffset:
            return {Offset};
        case Intrinsic::TextureProjOffset:
            return {Proj, Offset};
        case Intrinsic::TextureLodOffset:
            return {Lod, Offset};
        case Intrinsic::TextureProjLod:
            return {Proj, Lod};
        case Intrinsic::TextureProjLodOffset:
            return {Proj, Lod, Offset};
        case Intrinsic::TextureGrad:
            return {Grad};
        case Intrinsic::TextureGradOffset:
            return {Grad, Offset};
        case Intrinsic::TextureProjGrad:
            return {Proj, Grad};
        case Intrinsic::TextureProjGradOffset:
            return {Proj, Grad, Offset};
        case Intrinsic::TexelFetch:
            return {Fetch};
        case Intrinsic::TexelFetchOffset:
            return {Fetch, Offset};
        case Intrinsic::TextureGather:
            return {Gather};
        case Intrinsic::TextureGatherOffset:
            return {Gather, Offset};
        case Intrinsic::TextureGatherOffsets:
            return {Gather, Offset};
        case Intrinsic::TextureClamp:
            return {Clamp};
        case Intrinsic::TextureOffsetClamp:
            return {Offset, Clamp};
        case Intrinsic::TextureGradClamp:
            return {Grad, Clamp};
        case Intrinsic::TextureGradOffsetClamp:
            return {Grad, Offset, Clamp};
        case Intrinsic::SparseTexture:
            return {Sparse};
        case Intrinsic::SparseTextureLod:
            return {Sparse, Lod};
        case Intrinsic::SparseTextureOffset:
            return {Sparse, Offset};
        case Intrinsic::SparseTextureLodOffset:
            return {Sparse, Lod, Offset};
        case Intrinsic::SparseTextureGrad:
            return {Sparse, Grad};
        case Intrinsic::SparseTextureGradOffset:
            return {Sparse, Grad, Offset};
        case Intrinsic::SparseTextureClamp:
            return {Sparse, Clamp};
        case Intrinsic::SparseTextureOffsetClamp:
            return {Sparse, Offset, Clamp};
        case Intrinsic::SparseTextureGradClamp:
            return {Sparse, Grad, Clamp};
        case Intrinsic::SparseTextureGradOffsetClamp:
            return {Sparse, Grad, Offset, Clamp};
        case Intrinsic::SparseTexelFetch:
            return {Sparse, Fetch};
        case Intrinsic::SparseTexelFetchOffset:
            return {Sparse, Fetch, Offset};
        case Intrinsic::SparseTextureGather:
            return {Sparse, Gather};
        case Intrinsic::SparseTextureGatherOffset:
            return {Sparse, Gather, Offset};
        case Intrinsic::SparseTextureGatherOffsets:
            return {Sparse, Gather, Offset};
        default:
            return {};
    }
}

}  // namespace sheen::front
