#include "passes/legalize/split_descriptors.h"

#include <algorithm>

#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;
using spirv::StorageClass;

constexpr uint64_t descriptor_limit = 65'535;

constexpr diag::Error too_many_descriptors{"too-many-descriptors",
                                           "'{}' holds more than {} samplers, images or blocks"};
constexpr diag::Error descriptors_copied{
    "descriptors-copied", "this copies the samplers in '{}', which Vulkan cannot do; name the member or element"};

/// What a type holds.
struct Contents {
    uint32_t descriptor_count = 0;  ///< Saturates past the limit.
    uint32_t variable_count = 0;    ///< The variables that those become.
    TypeId data;                    ///< The type without them. None if nothing is left.
    /// For each member of a struct that has descriptors, the variables and the members of `data` that precede it.
    std::span<std::pair<uint32_t, uint32_t>> members_before;
    bool is_known = false;
};

/// The variables that replace one.
struct Parts {
    ValueId data;
    ArenaVector<ValueId> descriptors;
};

uint32_t saturate(uint64_t count) {
    return static_cast<uint32_t>(std::min(count, descriptor_limit + 1));
}

class Splitter {
public:
    Splitter(ir::Module& module, diag::Diagnostics& diagnostics)
        : module_(module),
          types_(module.types),
          arena_(module.arena),
          diagnostics_(diagnostics),
          builder_(module),
          contents_(arena_.make_array<Contents>(module.types.size())),
          origins_(arena_.make_array<const PointerUse*>(module.value_count())) {}

    void run() {
        ArenaVector<ValueId> variables;
        for (const StorageClass storage :
             {StorageClass::UniformConstant, StorageClass::Uniform, StorageClass::StorageBuffer}) {
            for (const ValueId variable : globals_in(module_, storage)) {
                if (needs_split(variable)) {
                    variables.push_back(arena_, variable);
                }
            }
        }
        if (variables.empty()) {
            return;
        }
        const std::span<Parts*> parts = arena_.make_array<Parts*>(module_.value_count());
        const std::span<const PointerUse> uses = find_pointer_uses(module_, variables.span());
        for (const ValueId variable : variables) {
            parts[variable.index()] = arena_.make(split(variable));
        }
        for (const PointerUse& use : uses) {
            if (const ValueId local = copy_made_by(use.user)) {
                copies_.push_back(arena_, local);
                origins_[local.index()] = &use;
            } else {
                redirect(use, *parts[use.variable.index()]);
            }
        }
        split_copies(parts);
        remove_variables(module_, variables.span());
    }

private:
    bool is_descriptor(TypeId id) const {
        const ir::Type& type = types_[id];
        return is_handle(type) || (type.kind == TypeKind::Struct && type.structure->role != ir::StructRole::Plain);
    }

    bool needs_split(ValueId variable) {
        const TypeId type = pointee_of(module_, variable);
        if (is_descriptor(type) || (types_[type].kind == TypeKind::Array && is_descriptor(types_[type].element))) {
            return false;
        }
        const uint32_t count = contents_of(type).descriptor_count;
        if (count > descriptor_limit) {
            diagnostics_.report(too_many_descriptors, module_.span(variable), linking_name(module_, variable),
                                descriptor_limit);
        }
        return count != 0 && count <= descriptor_limit;
    }

    const Contents& contents_of(TypeId id) {
        Contents& contents = contents_[id.index()];
        if (contents.is_known) {
            return contents;
        }
        const ir::Type type = types_[id];
        if (is_descriptor(id)) {
            contents = {1, 1};
        } else if (type.kind == TypeKind::Array) {
            const Contents& element = contents_of(type.element);
            const uint64_t length = known_length(module_, id).value_or(descriptor_limit + 1);
            contents = {saturate(length * element.descriptor_count), element.variable_count,
                        element.data ? types_.array(element.data, type.length) : TypeId()};
        } else if (type.kind == TypeKind::Struct) {
            contents = contents_of_struct(*type.structure);
        }
        if (contents.descriptor_count == 0) {
            contents.data = id;
        }
        contents.is_known = true;
        return contents;
    }

    Contents contents_of_struct(const ir::Struct& structure) {
        Contents contents;
        contents.members_before = arena_.make_array<std::pair<uint32_t, uint32_t>>(structure.members.size());
        ArenaVector<ir::Member> kept;
        for (size_t index = 0; index < structure.members.size(); ++index) {
            const ir::Member& member = structure.members[index];
            const Contents& inner = contents_of(member.type);
            contents.members_before[index] = {contents.variable_count, kept.size()};
            contents.descriptor_count = saturate(contents.descriptor_count + inner.descriptor_count);
            contents.variable_count = saturate(contents.variable_count + inner.variable_count);
            if (inner.data) {
                kept.push_back(arena_, {member.declaration, inner.data});
            }
        }
        if (contents.descriptor_count != 0 && !kept.empty()) {
            contents.data = types_.structure(arena_.make(ir::Struct{structure.name, kept.span()}));
        }
        return contents;
    }

    Parts split(ValueId variable) {
        Parts parts;
        const TypeId type = pointee_of(module_, variable);
        const std::string_view name = declared_name(module_, variable);
        if (const TypeId data = contents_of(type).data) {
            parts.data = add_global_variable(module_, StorageClass::UniformConstant, data, name, module_.span(variable),
                                             variable);
        }
        add_descriptors(variable, type, name, {}, parts);
        if (parts.descriptors.size() == 1) {
            module_.declare(parts.descriptors[0], declared_name(module_, parts.descriptors[0]),
                            decorations_on(module_, variable));
            module_[parts.descriptors[0]].flags = module_[variable].flags;
        }
        return parts;
    }

    /// `count` is the product of the lengths of the arrays so far, if there are any.
    void add_descriptors(ValueId variable, TypeId id, std::string_view name, OptionalNumber count, Parts& parts) {
        const ir::Type type = types_[id];
        if (is_descriptor(id)) {
            const TypeId whole = count ? types_.array(id, builder_.uint_constant(*count)) : id;
            parts.descriptors.push_back(arena_, add_global_variable(module_, module_.type_of(variable).storage, whole,
                                                                    name, module_.span(variable), variable));
        } else if (type.kind == TypeKind::Array) {
            add_descriptors(variable, type.element, name, count.value_or(1) * *known_length(module_, id), parts);
        } else {
            for (const ir::Member& member : type.structure->members) {
                if (contents_of(member.type).descriptor_count != 0) {
                    const std::string_view path = diag::format_text(arena_, "{}.{}", name, member.declaration.name);
                    add_descriptors(variable, member.type, path, count, parts);
                }
            }
        }
    }

    /// `outer * length + inner`, where `outer` may be none.
    ValueId join_indices(ValueId outer, uint32_t length, ValueId inner) {
        if (!outer) {
            return inner;
        }
        outer = builder_.convert(outer, ScalarKind::Int32);
        inner = builder_.convert(inner, ScalarKind::Int32);
        if (module_.is_constant(outer) && module_.is_constant(inner)) {
            return builder_.int_constant(
                static_cast<int32_t>(module_.scalar(outer).bits * length + module_.scalar(inner).bits));
        }
        const TypeId type = builder_.type_of(outer);
        const ValueId first =
            builder_.emit(Op::IMul, type, {outer, builder_.int_constant(static_cast<int32_t>(length))});
        return builder_.emit(Op::IAdd, type, {first, inner});
    }

    uint32_t member_index(ir::Operand step) const {
        return static_cast<uint32_t>(module_.scalar(step.value()).bits);
    }

    /// How many of the steps pass through types that hold descriptors and are none themselves. `type` follows them.
    size_t count_outer_steps(TypeId& type, ir::Operands steps) {
        size_t count = 0;
        for (; count < steps.size() && !is_descriptor(type) && contents_of(type).descriptor_count != 0; ++count) {
            type = types_.part(type, types_[type].kind == TypeKind::Struct ? member_index(steps[count]) : 0);
        }
        return count;
    }

    ValueId point_to_descriptor(const PointerUse& use, size_t outer_count, const Parts& parts) {
        TypeId type = pointee_of(module_, use.variable);
        uint32_t variable_index = 0;
        ValueId element;
        for (const ir::Operand& step : use.steps.first(outer_count)) {
            if (types_[type].kind == TypeKind::Struct) {
                variable_index += contents_of(type).members_before[member_index(step)].first;
                type = types_.part(type, member_index(step));
            } else {
                element = join_indices(element, *known_length(module_, type), step.value());
                type = types_[type].element;
            }
        }
        ArenaVector<ir::Operand> steps;
        if (element) {
            steps.push_back(arena_, element);
        }
        for (const ir::Operand& step : use.steps.subspan(outer_count)) {
            steps.push_back(arena_, step);
        }
        return follow_steps(builder_, parts.descriptors[variable_index], steps.span());
    }

    ValueId point_to_data(const PointerUse& use, size_t outer_count, const Parts& parts) {
        TypeId type = pointee_of(module_, use.variable);
        const std::span<ir::Operand> steps = arena_.copy(use.steps);
        for (ir::Operand& step : steps.first(outer_count)) {
            if (types_[type].kind == TypeKind::Struct) {
                const uint32_t index = member_index(step);
                step = builder_.int_constant(static_cast<int32_t>(contents_of(type).members_before[index].second));
                type = types_.part(type, index);
            } else {
                type = types_[type].element;
            }
        }
        return follow_steps(builder_, parts.data, steps);
    }

    void redirect(const PointerUse& use, const Parts& parts) {
        TypeId reached = pointee_of(module_, use.variable);
        const size_t outer_count = count_outer_steps(reached, use.steps);
        if (!is_descriptor(reached) && contents_of(reached).descriptor_count != 0) {
            diagnostics_.report(descriptors_copied, module_.span(use.user), linking_name(module_, use.variable));
            return;
        }
        build_before(builder_, use.user);
        const ValueId pointer = is_descriptor(reached) ? point_to_descriptor(use, outer_count, parts)
                                                       : point_to_data(use, outer_count, parts);
        ir::Operand& operand = module_[use.user].operands[use.operand];
        if (module_[operand.value()].flags.has(ir::Flag::NonUniform)) {
            module_[pointer].flags.add(ir::Flag::NonUniform);
        }
        operand = pointer;
    }

    /// The local variable that a load of descriptors is stored in, as for a parameter that is assigned to.
    ValueId copy_made_by(ValueId load) {
        const ir::Instruction& instruction = module_[load];
        if (instruction.opcode != Op::Load || is_descriptor(instruction.type) ||
            contents_of(instruction.type).descriptor_count == 0) {
            return {};
        }
        const ir::Instruction& store = module_[instruction.next];
        if (store.opcode != Op::Store || store.operands[1].value() != load) {
            return {};
        }
        const ValueId local = store.operands[0].value();
        const bool is_first_copy = module_[local].opcode == ir::Native::Variable &&
                                   module_[local].block != module_.globals && origins_[local.index()] == nullptr &&
                                   contents_of(instruction.type).data;
        return is_first_copy ? local : ValueId();
    }

    /// Descriptors cannot be assigned, so a copy needs only the data, and finds them in the uniform.
    void split_copies(std::span<Parts*> parts) {
        const std::span<const PointerUse> uses = find_pointer_uses(module_, copies_.span());
        for (const ValueId local : copies_) {
            const PointerUse& origin = *origins_[local.index()];
            const TypeId data = contents_of(pointee_of(module_, local)).data;
            const ValueId copy = module_.add(ir::Native::Variable, types_.pointer(StorageClass::Function, data), {},
                                             module_.span(local));
            module_.insert(copy, module_[local].block);
            module_.declare(copy, declared_name(module_, local));
            parts[local.index()] = arena_.make(Parts{copy});
            build_before(builder_, origin.user);
            builder_.store(copy,
                           builder_.load(point_to_data(origin, origin.steps.size(), *parts[origin.variable.index()])));
            module_.remove(module_[origin.user].next);
            module_.remove(origin.user);
        }
        for (const PointerUse& use : uses) {
            if (module_[use.user].block) {
                redirect_from_copy(use, parts);
            }
        }
        remove_variables(module_, copies_.span());
    }

    void redirect_from_copy(const PointerUse& use, std::span<Parts* const> parts) {
        TypeId reached = pointee_of(module_, use.variable);
        count_outer_steps(reached, use.steps);
        if (!is_descriptor(reached)) {
            redirect(use, *parts[use.variable.index()]);
            return;
        }
        const PointerUse& origin = *origins_[use.variable.index()];
        const std::span<ir::Operand> steps = arena_.make_array<ir::Operand>(origin.steps.size() + use.steps.size());
        std::ranges::copy(use.steps, std::ranges::copy(origin.steps, steps.begin()).out);
        redirect({use.user, use.operand, origin.variable, steps}, *parts[origin.variable.index()]);
    }

    ir::Module& module_;
    ir::Types& types_;
    Arena& arena_;
    diag::Diagnostics& diagnostics_;
    ir::Builder builder_;
    std::span<Contents> contents_;  ///< By type, for those that the module had before.
    ArenaVector<ValueId> copies_;
    std::span<const PointerUse*> origins_;  ///< By value: for each of `copies_`, the load that fills it.
};

}  // namespace

void split_descriptors(ir::Module& module, diag::Diagnostics& diagnostics) {
    Splitter(module, diagnostics).run();
}

}  // namespace sheen::passes
