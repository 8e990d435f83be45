#include "write/text/lookups.h"

#include <algorithm>
#include <utility>

#include "passes/analysis/walk.h"
#include "passes/legalize/global_variables.h"
#include "write/text/operators.h"

namespace sheen::write::text {
namespace {

using ir::ValueId;
using spirv::Op;

constexpr uint8_t in_order[] = {0, 1, 2, 3};

ValueId leading(Speller& speller, ValueId vector, unsigned count) {
    const ir::Instruction& instruction = speller.module[vector];
    if (instruction.opcode == Op::CompositeConstruct &&
        speller.module.type_of(speller.operand(vector, 0)).count == count) {
        return speller.operand(vector, 0);
    }
    return speller.module.type_of(vector).count <= count ? vector : speller.swizzle(vector, {in_order, count});
}

ValueId make_signed(Speller& speller, ValueId value) {
    return value && is_integer(speller.module.type_of(value).scalar) ? speller.with_kind(value, ScalarKind::Int32)
                                                                     : value;
}

void read_coordinates(Speller& speller, ValueId given, Lookup& lookup) {
    const unsigned count = coordinate_count(lookup.image, lookup.access.action);
    lookup.coordinates = make_signed(speller, leading(speller, given, count));
    const ir::TypeId type = speller.type_of(lookup.coordinates);
    if (lookup.access.is_projective) {
        const ValueId divisor = speller.extract(given, count);
        lookup.coordinates = speller.emit(Op::FDiv, type, {lookup.coordinates, speller.splat(divisor, count)});
        if (lookup.reference) {
            lookup.reference = speller.emit(Op::FDiv, speller.type_of(divisor), {lookup.reference, divisor});
        }
    }
    if (lookup.access.action == ImageAction::Fetch && lookup.options.offset) {
        ValueId offset = std::exchange(lookup.options.offset, {});
        if (lookup.image.is_arrayed) {
            offset = speller.emit(Op::CompositeConstruct, type, {offset, speller.int_constant(0)});
        }
        lookup.coordinates = speller.emit(Op::IAdd, type, {lookup.coordinates, offset});
    }
}

/// Returns whether the operands can be written.
bool read_operands(Speller& speller, ValueId id, Lookup& lookup) {
    const ir::Instruction instruction = speller.module[id];
    ImageOptions& options = lookup.options;
    options = read_image_options(instruction, lookup.access);
    for (ValueId* value : {&options.lod, &options.offset, &options.sample}) {
        *value = make_signed(speller, *value);
    }
    const ValueId third =
        instruction.operands.size() > 2 && instruction.operands[2].is_value() ? speller.operand(id, 2) : ValueId();
    if (lookup.access.has_reference) {
        lookup.reference = third;
    } else if (lookup.access.action == ImageAction::Gather) {
        lookup.component = static_cast<uint32_t>(speller.number_of(third) % 4);
    } else if (lookup.access.action == ImageAction::Write) {
        const auto last = static_cast<uint8_t>(speller.module.type_of(third).count - 1);
        const uint8_t padded[] = {0, std::min<uint8_t>(last, 1), std::min<uint8_t>(last, 2), last};
        lookup.texel = speller.with_kind(speller.swizzle(third, padded), lookup.texel_kind);
    }
    read_coordinates(speller, speller.operand(id, 1), lookup);
    const bool is_gather = lookup.access.action == ImageAction::Gather;
    if (options.has_four_offsets || (options.offset && !speller.module.is_constant(options.offset))) {
        speller.emitter.give_up("texel offsets that are not one constant");
    } else if (options.has_other || options.least_lod ||
               ((is_gather || lookup.image.is_storage) && (options.lod || options.bias))) {
        speller.emitter.give_up("this operand of an image instruction");
    }
    return !speller.emitter.has_failed();
}

/// A module from another compiler may ask for fewer components, or for another sign.
bool widen_result(Speller& speller, ValueId id, const Lookup& lookup) {
    const ir::Instruction instruction = speller.module[id];
    const ir::TypeId wide = speller.types.numeric(lookup.texel_kind, 4);
    if (!instruction.type || instruction.type == wide ||
        (lookup.access.has_reference && lookup.access.action == ImageAction::Sample)) {
        return false;
    }
    const ir::Type wanted = speller.types[instruction.type];
    const ValueId texel = speller.emit(instruction.opcode, wide, instruction.operands);
    speller.module.replace(id, speller.with_kind(leading(speller, texel, wanted.count), wanted.scalar));
    return true;
}

}  // namespace

bool is_lookup(const ir::Module& module, ValueId id) {
    return image_access_of(module[id].opcode).action != ImageAction::None &&
           module.type_of(module[id].operands[0].value()).kind != ir::TypeKind::Pointer;
}

bool is_image_query(ir::Opcode opcode) {
    return opcode.as_spirv() >= Op::ImageQuerySizeLod && opcode.as_spirv() <= Op::ImageQuerySamples;
}

std::optional<Lookup> read_lookup(Speller& speller, ValueId id, Samplings samplings) {
    const ir::Module& module = speller.module;
    const ValueId handle = speller.operand(id, 0);
    Lookup lookup = {image_access_of(module[id].opcode), module.type_of(handle).image, module.type_of(handle).scalar};
    lookup.texture = passes::texture_pointer(module, handle);
    lookup.sampler = passes::sampler_pointer(module, handle);
    const bool samples = lookup.access.action == ImageAction::Sample || lookup.access.action == ImageAction::Gather ||
                         module[id].opcode == Op::ImageQueryLod;
    if (!lookup.texture || (samples && !lookup.sampler && !samplings.empty())) {
        speller.emitter.give_up("a texture or a sampler that is not a uniform or an element of one");
        return std::nullopt;
    }
    if (lookup.access.is_sparse) {
        speller.emitter.give_up("sparse textures");
        return std::nullopt;
    }
    lookup.is_depth = !samplings.empty() && samplings[passes::root_of(module, lookup.texture).index()].compares;
    if (lookup.access.action == ImageAction::None) {
        return lookup;
    }
    return !widen_result(speller, id, lookup) && read_operands(speller, id, lookup) ? std::optional(lookup)
                                                                                    : std::nullopt;
}

ValueId position_of(Speller& speller, const Lookup& lookup) {
    const unsigned count = speller.module.type_of(lookup.coordinates).count;
    return lookup.image.is_arrayed ? leading(speller, lookup.coordinates, count - 1) : lookup.coordinates;
}

ValueId layer_of(Speller& speller, const Lookup& lookup) {
    if (!lookup.image.is_arrayed) {
        return {};
    }
    const ir::Instruction& whole = speller.module[lookup.coordinates];
    if (whole.opcode == Op::CompositeConstruct && speller.is_scalar(whole.operands.back().value())) {
        return whole.operands.back().value();
    }
    return speller.extract(lookup.coordinates, speller.module.type_of(lookup.coordinates).count - 1U);
}

bool is_at_first_level(const Speller& speller, const Lookup& lookup) {
    return lookup.options.lod && is_zero(speller.module, lookup.options.lod);
}

std::string_view dimension_name(spirv::Dim dimension) {
    switch (dimension) {
        case spirv::Dim::D1:
            return "1d";
        case spirv::Dim::D3:
            return "3d";
        case spirv::Dim::Cube:
            return "cube";
        default:
            return "2d";
    }
}

}  // namespace sheen::write::text
