// Vectors that only move components. Each component is traced to where it comes from, and the vector is then made in
// the simplest single instruction that can.

#include <algorithm>

#include "passes/optimize/simplify/rules.h"

namespace sheen::passes::simplification {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

constexpr unsigned most_components = 4;
constexpr uint32_t undefined_component = UINT32_MAX;

/// How many instructions a component is traced through, at most.
constexpr unsigned longest_trace = 8;

/// One component: a scalar, a component of a vector, or both at once. It is undefined if it is neither.
struct Lane {
    ValueId scalar;
    ValueId vector;
    uint32_t index = 0;

    bool is_undefined() const {
        return !scalar && !vector;
    }

    bool is_component(ValueId of, uint32_t at) const {
        return vector == of && index == at;
    }
};

Lane lane_of_scalar(const Simplifier& simplifier, ValueId scalar) {
    if (simplifier.is_undefined(scalar)) {
        return {};
    }
    const ir::Operands operands = simplifier.module[scalar].operands;
    if (simplifier.is(scalar, Op::CompositeExtract) &&
        simplifier.module.type_of(operands[0].value()).kind == TypeKind::Vector) {
        return {scalar, operands[0].value(), operands[1].word};
    }
    return {scalar};
}

Lane lane_of_construction(const Simplifier& simplifier, ir::Operands parts, uint32_t index) {
    for (const ir::Operand& part : parts) {
        const unsigned count = simplifier.module.type_of(part.value()).count;
        if (index < count) {
            return count == 1 ? lane_of_scalar(simplifier, part.value()) : Lane{{}, part.value(), index};
        }
        index -= count;
    }
    return {};
}

Lane lane_of_shuffle(const Simplifier& simplifier, ir::Operands operands, uint32_t index) {
    const uint32_t component = operands[2 + index].word;
    const uint32_t first_count = simplifier.module.type_of(operands[0].value()).count;
    if (component == undefined_component) {
        return {};
    }
    return component < first_count ? Lane{{}, operands[0].value(), component}
                                   : Lane{{}, operands[1].value(), component - first_count};
}

/// Where the instruction that makes a vector takes a component from. None if it computes it.
std::optional<Lane> step_back(const Simplifier& simplifier, ValueId vector, uint32_t index) {
    const ir::Instruction& instruction = simplifier.module[vector];
    const ir::Operands operands = instruction.operands;
    if (instruction.opcode == Native::ConstantComposite || simplifier.is(vector, Op::CompositeConstruct)) {
        return lane_of_construction(simplifier, operands, index);
    }
    if (simplifier.is(vector, Op::VectorShuffle)) {
        return lane_of_shuffle(simplifier, operands, index);
    }
    if (simplifier.is(vector, Op::CompositeInsert)) {
        return operands[2].word == index ? lane_of_scalar(simplifier, operands[0].value())
                                         : Lane{{}, operands[1].value(), index};
    }
    return simplifier.is_undefined(vector) ? std::optional(Lane()) : std::nullopt;
}

/// Constants are always looked into.
Lane trace(const Simplifier& simplifier, ValueId vector, uint32_t index, unsigned steps) {
    Lane lane = {{}, vector, index};
    for (unsigned step = 0; lane.vector && (step < steps || simplifier.module.is_constant(lane.vector)); ++step) {
        const std::optional<Lane> earlier = step_back(simplifier, lane.vector, lane.index);
        if (!earlier) {
            break;
        }
        lane = {earlier->scalar ? earlier->scalar : lane.scalar, earlier->vector, earlier->index};
    }
    return lane;
}

class VectorRules {
public:
    VectorRules(Simplifier& simplifier, ValueId id)
        : simplifier_(simplifier), module_(simplifier.module), id_(id), count_(module_.type_of(id).count) {}

    /// None if no single instruction has the components that are `steps` away. The result is none if `id` is that one.
    std::optional<ValueId> rebuild(unsigned steps) {
        for (uint32_t index = 0; index < count_; ++index) {
            lanes_[index] = trace(simplifier_, id_, index, steps);
        }
        for (const auto form : {&VectorRules::as_constant, &VectorRules::as_copy, &VectorRules::as_plain_construction,
                                &VectorRules::as_shuffle, &VectorRules::as_insertion, &VectorRules::as_construction}) {
            if (const std::optional<ValueId> result = (this->*form)()) {
                return result;
            }
        }
        return std::nullopt;
    }

private:
    std::span<const Lane> lanes() const {
        return {lanes_, count_};
    }

    bool is_constant(const Lane& lane) const {
        return lane.scalar && module_.is_constant(lane.scalar);
    }

    ValueId zero() {
        return simplifier_.zero(module_.type_of(id_).element);
    }

    /// The constant components in their places, with zeros between them.
    ValueId constant_lanes() {
        ir::Operand parts[most_components];
        for (uint32_t index = 0; index < count_; ++index) {
            parts[index] = is_constant(lanes_[index]) ? lanes_[index].scalar : zero();
        }
        return simplifier_.composite(module_[id_].type, ir::Operands(parts, count_));
    }

    std::optional<ValueId> as_constant() {
        for (const Lane& lane : lanes()) {
            if (!lane.is_undefined() && !is_constant(lane)) {
                return std::nullopt;
            }
        }
        return constant_lanes();
    }

    /// How many components differ from those of a vector of the same type. The last of them is put in `place`.
    unsigned count_differences(ValueId vector, uint32_t& place) const {
        if (!vector || module_[vector].type != module_[id_].type) {
            return most_components;
        }
        unsigned count = 0;
        for (uint32_t index = 0; index < count_; ++index) {
            if (!lanes_[index].is_undefined() && !lanes_[index].is_component(vector, index)) {
                place = index;
                ++count;
            }
        }
        return count;
    }

    std::optional<ValueId> as_copy() {
        uint32_t place = 0;
        for (const Lane& lane : lanes()) {
            if (lane.vector) {
                return count_differences(lane.vector, place) == 0 ? std::optional(lane.vector) : std::nullopt;
            }
        }
        return std::nullopt;
    }

    /// Text has no expression for an insertion, so none is made for it.
    std::optional<ValueId> as_insertion() {
        if (simplifier_.options.is_for_text && module_[id_].opcode != Op::CompositeInsert) {
            return std::nullopt;
        }
        uint32_t place = 0;
        for (const Lane& lane : lanes()) {
            if (count_differences(lane.vector, place) == 1 && lanes_[place].scalar) {
                const ir::Operand operands[] = {lanes_[place].scalar, lane.vector, ir::literal(place)};
                return simplifier_.change_to(id_, Op::CompositeInsert, operands);
            }
        }
        return std::nullopt;
    }

    /// How many components from `first` on are all of one vector, in order. Zero if they are not.
    unsigned whole_vector_at(uint32_t first) const {
        const ValueId vector = lanes_[first].vector;
        const unsigned count = vector ? module_.type_of(vector).count : 0;
        for (uint32_t index = 0; index < count; ++index) {
            if (first + index >= count_ || !lanes_[first + index].is_component(vector, index)) {
                return 0;
            }
        }
        return count;
    }

    std::optional<ValueId> construct(bool may_use_extractions) {
        ir::Operand parts[most_components];
        size_t count = 0;
        for (uint32_t index = 0; index < count_; ++count) {
            const Lane& lane = lanes_[index];
            const unsigned size = whole_vector_at(index);
            if (size != 0) {
                parts[count] = lane.vector;
            } else if (!lane.vector || (lane.scalar && may_use_extractions)) {
                parts[count] = lane.scalar ? lane.scalar : zero();
            } else {
                return std::nullopt;
            }
            index += std::max(size, 1U);
        }
        return simplifier_.change_to(id_, Op::CompositeConstruct, ir::Operands(parts, count));
    }

    std::optional<ValueId> as_plain_construction() {
        return construct(false);
    }

    std::optional<ValueId> as_construction() {
        return construct(true);
    }

    /// The vectors that the components come from, where constants count as one. False if two are not enough.
    bool find_sources(ValueId& first, ValueId& second) {
        bool has_constant = false;
        for (const Lane& lane : lanes()) {
            if (!lane.vector) {
                if (lane.scalar && !is_constant(lane)) {
                    return false;
                }
                has_constant = has_constant || lane.scalar;
            } else if (!first || lane.vector == first) {
                first = lane.vector;
            } else if (!second || lane.vector == second) {
                second = lane.vector;
            } else {
                return false;
            }
        }
        if (has_constant && second) {
            return false;
        }
        second = has_constant ? constant_lanes() : second;
        return true;
    }

    std::optional<ValueId> as_shuffle() {
        ValueId first;
        ValueId second;
        if (!find_sources(first, second)) {
            return std::nullopt;
        }
        const uint32_t first_count = module_.type_of(first).count;
        ir::Operand operands[2 + most_components] = {first, second ? second : first};
        for (uint32_t index = 0; index < count_ && index < most_components; ++index) {
            const Lane& lane = lanes_[index];
            if (lane.vector) {
                operands[2 + index] = ir::literal(lane.vector == first ? lane.index : first_count + lane.index);
            } else {
                operands[2 + index] = ir::literal(lane.scalar ? first_count + index : 0);
            }
        }
        return simplifier_.change_to(id_, Op::VectorShuffle, ir::Operands(operands, 2 + count_));
    }

    Simplifier& simplifier_;
    ir::Module& module_;
    ValueId id_;
    unsigned count_;
    Lane lanes_[most_components];
};

}  // namespace

ValueId simplify_vector(Simplifier& simplifier, ValueId id) {
    VectorRules rules(simplifier, id);
    for (const unsigned steps : {longest_trace, 2U, 1U}) {
        if (const std::optional<ValueId> result = rules.rebuild(steps)) {
            return *result;
        }
    }
    return {};
}

ValueId simplify_component(Simplifier& simplifier, ValueId id) {
    const Lane lane =
        trace(simplifier, simplifier.operand(id, 0), simplifier.module[id].operands[1].word, longest_trace);
    if (lane.scalar) {
        return lane.scalar;
    }
    if (lane.is_undefined()) {
        return simplifier.zero(simplifier.type_of(id));
    }
    const ir::Operand operands[] = {lane.vector, ir::literal(lane.index)};
    return simplifier.change_to(id, Op::CompositeExtract, operands);
}

}  // namespace sheen::passes::simplification
