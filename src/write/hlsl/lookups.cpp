// The methods of HLSL's textures.

#include <utility>

#include "base/fixed_text.h"
#include "write/hlsl/emitter.h"

namespace sheen::write::hlsl {
namespace {

using ir::ValueId;
using spirv::Op;
using text::ImageAction;
using text::Lookup;

constexpr FixedText<11> gathers[] = {"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"};

/// `GetDimensions` gives the sizes, the layers, and then the levels or the samples.
void spell_query(text::Speller& speller, ValueId id, const Lookup& lookup) {
    constexpr uint8_t in_order[] = {0, 1, 2, 3};
    const ir::Opcode opcode = speller.module[id].opcode;
    const ir::ImageType& image = lookup.image;
    const unsigned count =
        text::coordinate_count(image, ImageAction::Fetch) - (image.dimension == spirv::Dim::Cube ? 1 : 0);
    const bool has_levels = !image.is_storage && !image.is_multisampled && image.dimension != spirv::Dim::Buffer;
    const ValueId sizes = speller.local_variable(speller.types.numeric(ScalarKind::Uint32, 4), "sizes");
    text::Pattern call = speller.pattern();
    call << lookup.texture << ".GetDimensions(";
    if (has_levels) {
        const ValueId level = opcode == Op::ImageQuerySizeLod ? speller.operand(id, 1) : speller.uint_constant(0);
        call << speller.with_kind(level, ScalarKind::Uint32) << ", ";
    }
    for (unsigned index = 0; index < count + (has_levels || image.is_multisampled ? 1 : 0); ++index) {
        call << (index == 0 ? "" : ", ") << sizes << std::string_view(".x.y.z.w").substr(size_t{2} * index, 2);
    }
    speller.add_statement(call << ")");
    const bool wants_last = opcode == Op::ImageQueryLevels || opcode == Op::ImageQuerySamples;
    const ValueId found =
        speller.swizzle(speller.load(sizes), wants_last ? std::span(in_order + count, 1) : std::span(in_order, count));
    speller.module.replace(id, speller.with_kind(found, speller.module.type_of(id).scalar));
}

std::string_view choose_sampling(text::Speller& speller, Lookup& lookup) {
    text::ImageOptions& options = lookup.options;
    if (lookup.access.action == ImageAction::Gather) {
        return lookup.reference ? "GatherCmp" : gathers[lookup.component].view();
    }
    if (!is_float(lookup.texel_kind)) {
        speller.emitter.give_up("sampling from a texture of integers");
    } else if (lookup.reference &&
               (options.bias || options.dx || (options.lod && !text::is_at_first_level(speller, lookup)))) {
        speller.emitter.give_up("a bias, gradients or a level in a comparison of depths");
    }
    if (lookup.reference) {
        return std::exchange(options.lod, {}) ? "SampleCmpLevelZero" : "SampleCmp";
    }
    if (options.lod || options.dx) {
        return options.lod ? "SampleLevel" : "SampleGrad";
    }
    return options.bias ? "SampleBias" : "Sample";
}

void write_fetch(text::Speller& speller, const Lookup& lookup, text::Pattern& call) {
    call << lookup.texture << ".Load(";
    if (lookup.image.is_multisampled || lookup.image.dimension == spirv::Dim::Buffer) {
        (call << lookup.coordinates).then(lookup.options.sample) << ")";
        return;
    }
    const unsigned count = speller.module.type_of(lookup.coordinates).count + 1U;
    const ValueId level = lookup.options.lod ? lookup.options.lod : speller.int_constant(0);
    call << speller.emitter.numeric_name(ScalarKind::Int32, count) << "(" << lookup.coordinates << ", " << level
         << "))";
}

void write_image_access(text::Speller& speller, const Lookup& lookup, text::Pattern& call) {
    const bool is_narrow = has_scalar_texels(lookup.image);
    if (lookup.texel) {
        call << lookup.texture << "[" << lookup.coordinates
             << "] = " << (is_narrow ? speller.extract(lookup.texel, 0) : lookup.texel);
    } else if (is_narrow) {
        call << speller.emitter.numeric_name(lookup.texel_kind, 4) << "(" << lookup.texture << "[" << lookup.coordinates
             << "], 0, 0, 1)";
    } else {
        call << lookup.texture << "[" << lookup.coordinates << "]";
    }
}

}  // namespace

void spell_lookup(text::Speller& speller, ValueId id, const Lookup& lookup) {
    text::Pattern call = speller.pattern();
    if (speller.module[id].opcode == Op::ImageQueryLod) {
        const ir::Operand operands[] = {lookup.texture, lookup.sampler, speller.operand(id, 1)};
        speller.spell(id, "float2($0.CalculateLevelOfDetail($1, $2), $0.CalculateLevelOfDetailUnclamped($1, $2))",
                      operands);
        return;
    }
    if (lookup.access.action == ImageAction::None) {
        spell_query(speller, id, lookup);
        return;
    }
    if (lookup.image.is_storage) {
        write_image_access(speller, lookup, call);
    } else if (lookup.access.action == ImageAction::Fetch) {
        write_fetch(speller, lookup, call);
    } else {
        Lookup own = lookup;
        call << own.texture << "." << choose_sampling(speller, own) << "(" << own.sampler;
        const text::ImageOptions& options = own.options;
        for (const ValueId value :
             {own.coordinates, own.reference, options.bias, options.lod, options.dx, options.dy, options.offset}) {
            call.then(value);
        }
        call << ")";
    }
    speller.spell(id, call);
}

}  // namespace sheen::write::hlsl
