// The methods of Metal's textures.

#include "passes/analysis/walk.h"
#include "passes/legalize/rewriting.h"
#include "write/msl/emitter.h"

namespace sheen::write::msl {
namespace {

using ir::ValueId;
using spirv::Op;
using text::ImageAction;
using text::Lookup;

ValueId as_unsigned(text::Speller& speller, ValueId value) {
    return value ? speller.with_kind(value, ScalarKind::Uint32) : value;
}

bool has_levels(const ir::ImageType& image) {
    return !image.is_multisampled && image.dimension != spirv::Dim::D1 && image.dimension != spirv::Dim::Buffer;
}

void write_sizes(text::Speller& speller, ValueId id, const Lookup& lookup, text::Pattern& call) {
    const ir::ImageType& image = lookup.image;
    const bool names_level = speller.module[id].opcode == Op::ImageQuerySizeLod && has_levels(image);
    const ValueId level = names_level ? as_unsigned(speller, speller.operand(id, 1)) : ValueId();
    const unsigned count = speller.module.type_of(id).count - (image.is_arrayed ? 1U : 0U);
    const std::string_view methods[] = {".get_width(", ".get_height(", ".get_depth("};
    call << speller.emitter.numeric_name(ScalarKind::Uint32, speller.module.type_of(id).count) << "(";
    for (const std::string_view& method : std::span(methods, count)) {
        call << (&method == methods ? "" : ", ") << lookup.texture << method;
        (level ? call << level : call) << ")";
    }
    (image.is_arrayed ? call << ", " << lookup.texture << ".get_array_size()" : call) << ")";
}

void write_query(text::Speller& speller, ValueId id, const Lookup& lookup, text::Pattern& call) {
    const ir::Opcode opcode = speller.module[id].opcode;
    call << speller.emitter.name_of_numeric(speller.type_of(id)) << "(";
    if (opcode == Op::ImageQueryLod && !has_levels(lookup.image)) {
        speller.emitter.refuse("levels and offsets in 1D textures");
    } else if (opcode == Op::ImageQueryLod) {
        const ValueId position = speller.operand(id, 1);
        call << lookup.texture << ".calculate_clamped_lod(" << lookup.sampler << ", " << position << "), ";
        call << lookup.texture << ".calculate_unclamped_lod(" << lookup.sampler << ", " << position << ")";
    } else if (opcode == Op::ImageQueryLevels || opcode == Op::ImageQuerySamples) {
        call << lookup.texture << (opcode == Op::ImageQueryLevels ? ".get_num_mip_levels()" : ".get_num_samples()");
    } else {
        write_sizes(speller, id, lookup, call);
    }
    call << ")";
}

void write_level(text::Speller& speller, const Lookup& lookup, text::Pattern& call) {
    const text::ImageOptions& options = lookup.options;
    if (!has_levels(lookup.image)) {
        if (options.bias || options.dx || options.offset ||
            (options.lod && !text::is_at_first_level(speller, lookup))) {
            speller.emitter.refuse("levels and offsets in 1D textures");
        }
    } else if (options.bias || options.lod) {
        call << (options.bias ? ", bias(" : ", level(") << (options.bias ? options.bias : options.lod) << ")";
    } else if (options.dx) {
        call << ", gradient" << text::dimension_name(lookup.image.dimension) << "(" << options.dx << ", " << options.dy
             << ")";
    }
}

void write_sampling(text::Speller& speller, const Lookup& lookup, text::Pattern& call) {
    const bool gathers = lookup.access.action == ImageAction::Gather;
    call << (gathers ? ".gather" : ".sample") << (lookup.reference ? "_compare(" : "(") << lookup.sampler << ", "
         << text::position_of(speller, lookup);
    if (const ValueId layer = text::layer_of(speller, lookup)) {
        call << ", uint(max(rint(" << layer << "), 0.0f))";
    }
    write_level(speller, lookup, call.then(lookup.reference));
    call.then(lookup.options.offset);
    if (gathers && !lookup.is_depth && lookup.component != 0) {
        const bool lacks_offset = !lookup.options.offset && lookup.image.dimension != spirv::Dim::Cube;
        call << (lacks_offset ? ", int2(0)" : "")
             << ", component::" << std::string_view("xyzw").substr(lookup.component, 1);
    }
    call << ")";
}

void write_access(text::Speller& speller, const Lookup& lookup, text::Pattern& call) {
    (lookup.texel ? call << ".write(" << lookup.texel << ", " : call << ".read(")
        << as_unsigned(speller, text::position_of(speller, lookup));
    call.then(as_unsigned(speller, text::layer_of(speller, lookup)));
    call.then(as_unsigned(speller, has_levels(lookup.image) ? lookup.options.lod : lookup.options.sample)) << ")";
}

}  // namespace

void spell_lookup(text::Speller& speller, ValueId id, const Lookup& lookup) {
    const ImageAction action = lookup.access.action;
    const bool is_widened =
        lookup.is_depth && !lookup.reference && (action == ImageAction::Sample || action == ImageAction::Fetch);
    text::Pattern call = speller.pattern();
    call << (is_widened ? "float4(" : "");
    if (action == ImageAction::None) {
        write_query(speller, id, lookup, call);
    } else if (action == ImageAction::Sample || action == ImageAction::Gather) {
        write_sampling(speller, lookup, call << lookup.texture);
    } else {
        write_access(speller, lookup, call << lookup.texture);
    }
    const ValueId variable = passes::root_of(speller.module, lookup.texture);
    if (lookup.texel && !passes::is_decorated(speller.module, variable, spirv::Decoration::NonReadable)) {
        // Without it, a thread need not see what it has written itself.
        speller.add_statement(call);
        speller.spell(id, speller.pattern() << lookup.texture << ".fence()");
        return;
    }
    speller.spell(id, call << (is_widened ? ", 0.0f, 0.0f, 1.0f)" : ""));
}

}  // namespace sheen::write::msl
