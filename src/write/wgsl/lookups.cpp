// WGSL's functions of textures.

#include <utility>

#include "write/wgsl/emitter.h"

namespace sheen::write::wgsl {
namespace {

using ir::ValueId;
using spirv::Op;
using text::ImageAction;
using text::Lookup;

void spell_query(text::Speller& speller, ValueId id, const Lookup& lookup) {
    const ir::Opcode opcode = speller.module[id].opcode;
    text::Pattern call = speller.pattern();
    call << speller.emitter.name_of_numeric(speller.type_of(id)) << "(";
    if (opcode == Op::ImageQueryLod) {
        speller.emitter.refuse("'textureQueryLod'");
    } else if (opcode == Op::ImageQueryLevels || opcode == Op::ImageQuerySamples) {
        call << (opcode == Op::ImageQueryLevels ? "textureNumLevels(" : "textureNumSamples(") << lookup.texture << ")";
    } else {
        const ValueId level = opcode == Op::ImageQuerySizeLod ? speller.operand(id, 1) : ValueId();
        (call << (lookup.image.is_arrayed ? "vec3u(" : "") << "textureDimensions(" << lookup.texture).then(level)
            << ")";
        if (lookup.image.is_arrayed) {
            call << ", textureNumLayers(" << lookup.texture << "))";
        }
    }
    speller.spell(id, call << ")");
}

/// Also takes from the options what the function does not want.
std::string_view choose_sampling(text::Speller& speller, Lookup& lookup) {
    text::ImageOptions& options = lookup.options;
    const bool is_first = text::is_at_first_level(speller, lookup);
    if (!is_float(lookup.texel_kind)) {
        speller.emitter.refuse("sampling from a texture of integers");
    } else if (lookup.is_depth && (options.bias || options.dx || (lookup.reference && options.lod && !is_first))) {
        speller.emitter.refuse("a bias, gradients or a level when a depth texture is sampled");
    } else if (lookup.image.dimension == spirv::Dim::D1 &&
               (options.bias || options.dx || options.lod || options.offset)) {
        speller.emitter.refuse("a bias, gradients, a level or an offset when a 1D texture is sampled");
    }
    if (lookup.reference) {
        return std::exchange(options.lod, {}) ? "textureSampleCompareLevel" : "textureSampleCompare";
    }
    if (options.lod && lookup.is_depth) {
        const ValueId nearest =
            is_first ? options.lod
                     : speller.emit(spirv::GlslStd450::Round, speller.type_of(options.lod), {options.lod});
        options.lod = speller.convert(nearest, ScalarKind::Int32);
    }
    if (options.lod) {
        return "textureSampleLevel";
    }
    if (options.dx) {
        return "textureSampleGrad";
    }
    return options.bias ? "textureSampleBias" : "textureSample";
}

void check_offset(text::Speller& speller, ValueId offset) {
    const bool is_vector = offset && speller.module[offset].opcode == ir::Native::ConstantComposite;
    for (const ir::Operand& part : is_vector ? speller.module[offset].operands : ir::Operands()) {
        if (const int64_t texels = speller.module.scalar(part.value()).as_signed(); texels < -8 || texels > 7) {
            speller.emitter.refuse("texel offsets below -8 or above 7");
        }
    }
}

void begin_call(text::Speller& speller, Lookup& lookup, text::Pattern& call) {
    switch (lookup.access.action) {
        case ImageAction::Sample:
            call << choose_sampling(speller, lookup) << "(";
            break;
        case ImageAction::Gather:
            call << (lookup.reference ? "textureGatherCompare(" : "textureGather(");
            if (!lookup.is_depth) {
                call << speller.int_constant(static_cast<int32_t>(lookup.component)) << ", ";
            }
            break;
        case ImageAction::Write:
            call << "textureStore(";
            break;
        default:
            call << "textureLoad(";
            lookup.sampler = {};
            if (!lookup.image.is_storage && !lookup.options.lod && !lookup.options.sample) {
                lookup.options.lod = speller.int_constant(0);
            }
            break;
    }
}

}  // namespace

void spell_lookup(text::Speller& speller, ValueId id, const Lookup& lookup) {
    if (lookup.access.action == ImageAction::None) {
        spell_query(speller, id, lookup);
        return;
    }
    const bool is_widened = lookup.is_depth && !lookup.reference && lookup.access.action != ImageAction::Gather;
    check_offset(speller, lookup.options.offset);
    Lookup own = lookup;
    text::Pattern call = speller.pattern();
    begin_call(speller, own, call << (is_widened ? "vec4f(" : ""));
    (call << own.texture).then(own.sampler).then(text::position_of(speller, own));
    if (const ValueId layer = text::layer_of(speller, own); layer && own.sampler) {
        call << ", i32(round(" << layer << "))";
    } else {
        call.then(layer);
    }
    const text::ImageOptions& options = own.options;
    for (const ValueId value : {own.reference, own.texel, options.bias, options.lod, options.dx, options.dy,
                                options.sample, options.offset}) {
        call.then(value);
    }
    speller.spell(id, call << (is_widened ? "), 0.0, 0.0, 1.0)" : ")"));
}

}  // namespace sheen::write::wgsl
