// Matrices, arrays and structs: their construction, and extraction and insertion along a path of indices.

#include <algorithm>

#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

// These keep the work for one instruction bounded.
constexpr size_t most_parts = 32;
constexpr size_t most_indices = 16;
constexpr unsigned most_insertions = 64;

bool is_vector(const Simplifier& simplifier, ValueId value) {
    return simplifier.module.type_of(value).kind == TypeKind::Vector;
}

/// Whether the value's operands are its parts, one each.
bool lists_parts(const Simplifier& simplifier, ValueId value) {
    const ir::Instruction& instruction = simplifier.module[value];
    return (instruction.opcode == Native::ConstantComposite || simplifier.is(value, Op::CompositeConstruct)) &&
           simplifier.part_count(instruction.type) == instruction.operands.size();
}

size_t common_length(ir::Operands left, ir::Operands right) {
    return static_cast<size_t>(std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first -
                               left.begin());
}

/// A part of a value.
struct Place {
    ValueId whole;
    ir::Operands path;
};

/// The same part of a value that is made earlier. None if that is not known.
std::optional<Place> step_back(const Simplifier& simplifier, const Place& place) {
    const ir::Operands operands = simplifier.module[place.whole].operands;
    if (lists_parts(simplifier, place.whole)) {
        return Place{operands[place.path[0].word].value(), place.path.subspan(1)};
    }
    if (!simplifier.is(place.whole, Op::CompositeInsert)) {
        return std::nullopt;
    }
    const ir::Operands written = operands.subspan(2);
    const size_t common = common_length(written, place.path);
    if (common == written.size()) {
        return Place{operands[0].value(), place.path.subspan(common)};
    }
    return common < place.path.size() ? std::optional(Place{operands[1].value(), place.path}) : std::nullopt;
}

ValueId turn_into_extract(Simplifier& simplifier, ValueId id, const Place& place, ir::Operands further = {}) {
    const size_t count = 1 + place.path.size() + further.size();
    if (count > most_indices) {
        return {};
    }
    ir::Operand operands[most_indices] = {place.whole};
    std::copy(further.begin(), further.end(), std::copy(place.path.begin(), place.path.end(), operands + 1));
    return simplifier.change_to(id, Op::CompositeExtract, ir::Operands(operands, count));
}

ir::TypeId type_at(const ir::Module& module, const Place& place) {
    ir::TypeId type = module[place.whole].type;
    for (const ir::Operand& index : place.path) {
        type = module.types.part(type, index.word);
    }
    return type;
}

/// A part whose type has no layout is the same before a change of layout.
ValueId extract_before_copy(Simplifier& simplifier, ValueId id, const Place& place) {
    const Place original = {simplifier.operand(place.whole, 0), place.path};
    const bool is_same = type_at(simplifier.module, original) == simplifier.type_of(id);
    return is_same ? turn_into_extract(simplifier, id, original) : ValueId();
}

ValueId simplify_extract(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    Place place = {simplifier.operand(id, 0), module[id].operands.subspan(1)};
    for (unsigned step = 0; step < most_insertions && !place.path.empty(); ++step) {
        const std::optional<Place> earlier = step_back(simplifier, place);
        if (!earlier) {
            break;
        }
        place = *earlier;
    }
    if (place.path.empty()) {
        return place.whole;
    }
    if (place.whole != simplifier.operand(id, 0)) {
        return turn_into_extract(simplifier, id, place);
    }
    if (simplifier.is_undefined(place.whole)) {
        return simplifier.turn_into(id, Op::Undef, {});
    }
    const TypeKind kind = module.type_of(id).kind;
    if (module[place.whole].opcode == Op::ConstantNull && (kind == TypeKind::Scalar || kind == TypeKind::Vector)) {
        return simplifier.zero(module[id].type);
    }
    if (simplifier.is(place.whole, Op::CompositeExtract)) {
        const ir::Operands inner = module[place.whole].operands;
        return turn_into_extract(simplifier, id, {inner[0].value(), inner.subspan(1)}, place.path);
    }
    if (simplifier.is(place.whole, Op::CopyLogical) || simplifier.is(place.whole, Native::Relayout)) {
        return extract_before_copy(simplifier, id, place);
    }
    return is_vector(simplifier, place.whole) ? simplify_component(simplifier, id) : ValueId();
}

/// Whether `part` is extracted from `whole` along `path`.
bool is_part_of(const Simplifier& simplifier, ValueId part, ValueId whole, ir::Operands path) {
    const ir::Operands operands = simplifier.module[part].operands;
    return simplifier.is(part, Op::CompositeExtract) && operands[0].value() == whole &&
           std::equal(operands.begin() + 1, operands.end(), path.begin(), path.end());
}

/// A construction from all the parts of one value, in their order, is that value.
ValueId reassemble(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const ir::Operands parts = module[id].operands;
    const ir::Operands first = module[parts[0].value()].operands;
    for (uint32_t index = 0; index < parts.size(); ++index) {
        const ir::Operands own = module[parts[index].value()].operands;
        if (!simplifier.is(parts[index].value(), Op::CompositeExtract) || own.size() != first.size() ||
            own.back().word != index || !std::equal(own.begin(), own.end() - 1, first.begin())) {
            return {};
        }
    }
    const Place place = {first[0].value(), first.subspan(1, first.size() - 2)};
    if (type_at(module, place) != module[id].type) {
        return {};
    }
    return place.path.empty() ? place.whole : turn_into_extract(simplifier, id, place);
}

ValueId simplify_construct(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const ir::Operands parts = module[id].operands;
    if (!parts.empty() && lists_parts(simplifier, id)) {
        const auto is_constant = [&](ir::Operand part) {
            return module.is_constant(part.value());
        };
        if (std::all_of(parts.begin(), parts.end(), is_constant)) {
            return simplifier.composite(module[id].type, parts);
        }
        if (const ValueId whole = reassemble(simplifier, id)) {
            return whole;
        }
    }
    return is_vector(simplifier, id) ? simplify_vector(simplifier, id) : ValueId();
}

/// Insertions that give every part, or that change a construction, are a construction.
ValueId construct_from_insertions(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const size_t count = simplifier.part_count(module[id].type).value_or(most_parts + 1);
    if (count > most_parts) {
        return {};
    }
    ir::Operand parts[most_parts];
    for (uint32_t index = 0; index < count; ++index) {
        const ir::Operand path[] = {ir::literal(index)};
        std::optional<Place> place = Place{id, path};
        for (size_t step = 0; step <= count && place && !place->path.empty(); ++step) {
            place = step_back(simplifier, *place);
        }
        if (!place || !place->path.empty()) {
            return {};
        }
        parts[index] = place->whole;
    }
    return simplifier.change_to(id, Op::CompositeConstruct, ir::Operands(parts, count));
}

ValueId simplify_insert(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const ValueId part = simplifier.operand(id, 0);
    const ValueId whole = simplifier.operand(id, 1);
    const ir::Operands path = module[id].operands.subspan(2);
    if (simplifier.is_undefined(part) || is_part_of(simplifier, part, whole, path)) {
        return whole;
    }
    const bool overwrites = simplifier.is(whole, Op::CompositeInsert) &&
                            common_length(path, module[whole].operands.subspan(2)) == path.size();
    if (overwrites) {
        simplifier.module[id].operands[1] = simplifier.operand(whole, 1);
        return id;
    }
    return is_vector(simplifier, id) ? simplify_vector(simplifier, id) : construct_from_insertions(simplifier, id);
}

/// An index that is out of bounds stays as it is, since a literal one would be invalid.
ValueId simplify_dynamic_access(Simplifier& simplifier, ValueId id) {
    const ir::Module& module = simplifier.module;
    const ir::Operands operands = module[id].operands;
    const std::optional<Scalar> index = simplifier.uniform_constant(operands.back().value());
    if (!index) {
        return {};
    }
    if (index->bits >= module.type_of(operands[0].value()).count) {
        // Text has an error for it, and any value will do.
        return simplifier.options.is_for_text ? simplifier.zero(module[id].type) : ValueId();
    }
    if (module[id].opcode == Op::VectorExtractDynamic) {
        return simplifier.turn_into(id, Op::CompositeExtract, {operands[0], ir::literal(index->bits)});
    }
    return simplifier.turn_into(id, Op::CompositeInsert, {operands[1], operands[0], ir::literal(index->bits)});
}

/// An operation that undoes itself, or of which only the last one counts.
ValueId simplify_round_trip(Simplifier& simplifier, ValueId id) {
    const ir::Opcode opcode = simplifier.module[id].opcode;
    const ValueId operand = simplifier.operand(id, 0);
    if (!simplifier.is(operand, opcode)) {
        return {};
    }
    const ValueId origin = simplifier.operand(operand, 0);
    return simplifier.type_of(origin) == simplifier.type_of(id) ? origin : simplifier.turn_into(id, opcode, {origin});
}

}  // namespace

ValueId simplify_composite(Simplifier& simplifier, ValueId id) {
    switch (simplifier.module[id].opcode.as_spirv()) {
        case Op::CopyObject:
            return simplifier.operand(id, 0);
        case Op::CompositeExtract:
            return simplify_extract(simplifier, id);
        case Op::CompositeConstruct:
            return simplify_construct(simplifier, id);
        case Op::CompositeInsert:
            return simplify_insert(simplifier, id);
        case Op::VectorShuffle:
            return simplify_vector(simplifier, id);
        case Op::VectorExtractDynamic:
        case Op::VectorInsertDynamic:
            return simplify_dynamic_access(simplifier, id);
        default:
            return simplify_round_trip(simplifier, id);
    }
}

}  // namespace sheen::passes::simplification
