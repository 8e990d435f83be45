#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "front/builtins/signature_notation.h"
#include "front/dialects/sksl_gates.h"

// SkSL's pipeline programs have GLSL's sampler and image types, and so GLSL's functions on them. Older programs call
// those by GLSL's names, and newer ones call every lookup `sample`. Only the C++ compiler ever runs this file's code.

namespace sheen::front::notation {

/// SkSL's own name for a lookup. It tells a projection by the size of the coordinates.
constexpr std::string_view sampling_name(Intrinsic intrinsic) {
    if (intrinsic == Intrinsic::Texture || intrinsic == Intrinsic::TextureProj) {
        return "sample";
    }
    if (intrinsic == Intrinsic::TextureLod || intrinsic == Intrinsic::TextureProjLod) {
        return "sampleLod";
    }
    return intrinsic == Intrinsic::TextureGrad || intrinsic == Intrinsic::TextureProjGrad ? "sampleGrad" : "";
}

constexpr ParsedRow as_sksl_row(ParsedRow row, std::string_view name) {
    Signature& signature = row.signature;
    signature.is_of_older_sksl = name != sampling_name(signature.intrinsic);
    row.name = name.data();
    row.name_length = name.size();
    row.gate = sksl_pipeline.in(row.gate.stages);
    signature.scalars = signature.scalars & ScalarKinds{ScalarKind::Float32, ScalarKind::Int32, ScalarKind::Uint32};
    // What a sampler gives is a colour. An image keeps its precision.
    if (row.parameters[0].type.kind == TypeKind::CombinedSampler && signature.result_precision == Precision::None &&
        signature.intrinsic != Intrinsic::TextureQueryLod) {
        signature.result.flavor = Flavor::Medium;
    }
    return row;
}

/// Writes SkSL's rows for those of `glsl` to `written`, unless that is null, and returns how many they are.
constexpr size_t derive_sksl_rows(std::span<const ParsedRow> glsl, ParsedRow* written) {
    size_t count = 0;
    for (const ParsedRow& row : glsl) {
        const TypeKind kind = row.parameters[0].type.kind;
        const bool is_external = row.parameters[0].type.image.dimension == Dimension::External;
        const bool is_core = is_external
                                 ? std::string_view(row.name, row.name_length).find("2D") == std::string_view::npos
                                 : row.gate.desktop_version != never && row.gate.rules.has(Rules::Vulkan);
        if ((kind != TypeKind::CombinedSampler && kind != TypeKind::Image) || !is_core) {
            continue;
        }
        const Intrinsic intrinsic = row.signature.intrinsic;
        const std::string_view names[] = {{row.name, row.name_length},
                                          sampling_name(intrinsic),
                                          intrinsic == Intrinsic::TextureProj ? "texture" : ""};
        for (const std::string_view name : names) {
            if (!name.empty() && written != nullptr) {
                written[count] = as_sksl_row(row, name);
            }
            count += name.empty() ? 0 : 1;
        }
    }
    return count;
}

}  // namespace sheen::front::notation
