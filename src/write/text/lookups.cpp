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

/// The operand of a swizzle or a constructor that has all of these components, or none. They get their places in it.
ValueId find_source(const ir::Module& module, ValueId value, std::span<uint8_t> components) {
    const ir::Instruction& instruction = module[value];
    const bool is_swizzle = instruction.opcode == Op::VectorShuffle;
    if (is_swizzle || (instruction.opcode == Op::CompositeExtract &&
                       module.type_of(instruction.operands[0].value()).kind == ir::TypeKind::Vector)) {
        for (uint8_t& component : components) {
            component = static_cast<uint8_t>(instruction.operands[(is_swizzle ? 2U : 1U) + component].word);
        }
        return instruction.operands[0].value();
    }
    if (instruction.opcode != Op::CompositeConstruct) {
        return {};
    }
    const auto [lowest, highest] = std::ranges::minmax(components);
    unsigned start = 0;
    for (const ir::Operand& part : instruction.operands) {
        const unsigned end = start + module.type_of(part.value()).count;
        if (lowest >= start && highest < end) {
            for (uint8_t& component : components) {
                component = static_cast<uint8_t>(component - start);
            }
            return part.value();
        }
        start = end;
    }
    return {};
}

/// `count` components from `first` on, taken from where they come from, so that the text stacks no swizzles.
ValueId slice(Speller& speller, ValueId value, unsigned first, unsigned count) {
    constexpr unsigned deepest_look = 4;
    uint8_t places[] = {0, 1, 2, 3};
    const std::span<uint8_t> components(places + first, count);
    for (unsigned depth = 0; depth < deepest_look; ++depth) {
        const ValueId source = find_source(speller.module, value, components);
        value = source ? source : value;
    }
    return speller.swizzle(value, components);
}

ValueId leading(Speller& speller, ValueId vector, unsigned count) {
    return speller.module.type_of(vector).count <= count ? vector : slice(speller, vector, 0, count);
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
        const ValueId divisor = slice(speller, given, count, 1);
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
        lookup.reference = slice(speller, third, 0, 1);
    } else if (lookup.access.action == ImageAction::Gather) {
        lookup.component =
            static_cast<uint32_t>(speller.number_of(third, "gathering of a component that is not constant") % 4);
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
    if (widen_result(speller, id, lookup) || !read_operands(speller, id, lookup)) {
        return std::nullopt;
    }
    if (lookup.is_depth && lookup.component != 0) {
        // A depth texture's texel is (depth, 0, 0, 1), and only the first can be gathered.
        const ir::TypeId type = speller.type_of(id);
        speller.module.replace(id, lookup.component == 3 ? speller.one(type) : speller.zero(type));
        return std::nullopt;
    }
    return lookup;
}

ValueId position_of(Speller& speller, const Lookup& lookup) {
    const unsigned count = speller.module.type_of(lookup.coordinates).count;
    return lookup.image.is_arrayed ? leading(speller, lookup.coordinates, count - 1) : lookup.coordinates;
}

ValueId layer_of(Speller& speller, const Lookup& lookup) {
    const unsigned count = speller.module.type_of(lookup.coordinates).count;
    return lookup.image.is_arrayed ? slice(speller, lookup.coordinates, count - 1, 1) : ValueId();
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
