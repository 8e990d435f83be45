#include "passes/legalize/complete_varyings.h"

#include <algorithm>
#include <map>

#include "base/sort.h"
#include "diag/diagnostics.h"
#include "passes/legalize/flatten_interface.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/name_table.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/private_copies.h"
#include "passes/legalize/resolve_aliases.h"
#include "passes/legalize/type_copier.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::ValueId;
using spirv::Decoration;
using spirv::ExecutionModel;
using spirv::StorageClass;

/// By value: whether the code uses the variable.
std::span<const bool> find_used(ir::Module& module, std::span<const ValueId> variables) {
    const std::span<bool> is_used = module.arena.make_array<bool>(module.value_count());
    for (const PointerUse& use : find_pointer_uses(module, variables)) {
        is_used[use.variable.index()] = true;
    }
    return is_used;
}

TypeId type_for_one_vertex(const ir::Module& module, ValueId variable) {
    const TypeId type = pointee_of(module, variable);
    return is_arrayed_by_vertex(module, variable) ? module.types[type].element : type;
}

/// A block has its location either itself or on every member.
OptionalNumber first_location(const ir::Module& module, ValueId variable) {
    const ir::Struct* block = interface_block_of(module, variable);
    const OptionalNumber own = decoration_number(module, variable, Decoration::Location);
    return own || block == nullptr ? own
                                   : decoration_number(block->members[0].declaration.decorations, Decoration::Location);
}

void add_output(ir::Module& producer, const ir::Module& consumer, ValueId input, TypeCopier& copier) {
    TypeId type = copier.copy(type_for_one_vertex(consumer, input));
    const bool is_patch = is_decorated(consumer, input, Decoration::Patch);
    const ExecutionModel model = execution_model_of(producer);
    const ir::ExecutionMode* vertices = find_execution_mode(producer, spirv::ExecutionMode::OutputVertices);
    if (vertices != nullptr && model == ExecutionModel::TessellationControl && !is_patch) {
        type = producer.types.array(type, ir::Builder(producer).uint_constant(vertices->operands[0].word));
    }
    const ValueId output =
        add_global_variable(producer, StorageClass::Output, type, declared_name(consumer, input), consumer.span(input));
    producer[output].flags = consumer[input].flags;
    if (is_patch) {
        set_decoration(producer, output, Decoration::Patch);
    }
}

/// The names of a stage's global variables and blocks.
class TakenNames {
public:
    void add_all(const ir::Module& module) {
        for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
            if (module[id].opcode == ir::Native::Variable) {
                take(declared_name(module, id));
                take(linking_name(module, id));
            }
        }
    }

    /// Whether the name was free.
    bool take(std::string_view name) {
        const bool is_new = names_.number_of(name) == count_;
        count_ += is_new ? 1 : 0;
        return is_new;
    }

private:
    NameTable names_;
    uint32_t count_ = 0;
};

TypeId with_innermost(ir::Types& types, TypeId id, TypeId innermost) {
    const ir::Type type = types[id];
    return type.kind == ir::TypeKind::Array ? types.array(with_innermost(types, type.element, innermost), type.length)
                                            : innermost;
}

/// A block also takes the names of the members of `model`.
void rename_varying(ir::Module& module, ValueId variable, std::string_view name, const ir::Struct* model) {
    const ir::Struct* block = interface_block_of(module, variable);
    if (block == nullptr) {
        module.declare(variable, name, decorations_on(module, variable));
        return;
    }
    const std::span<ir::Member> members = module.arena.copy(block->members);
    for (size_t index = 0; index < std::min(members.size(), model->members.size()); ++index) {
        members[index].declaration.name = module.arena.copy(model->members[index].declaration.name);
    }
    const TypeId renamed =
        module.types.structure(module.arena.make(ir::Struct{module.arena.copy(name), members, block->role}));
    const TypeId type = with_innermost(module.types, pointee_of(module, variable), renamed);
    module[variable].type = module.types.pointer(module.type_of(variable).storage, type);
}

uint64_t place_of(const ir::Module& module, ValueId variable) {
    const uint64_t location = first_location(module, variable).value_or(UINT32_MAX);
    return location * 4 + decoration_number(module, variable, Decoration::Component).value_or(0);
}

std::map<uint32_t, ValueId> split_by_location(ir::Module& module, StorageClass storage) {
    resolve_aliases(module);
    split_structs(module, storage);
    std::map<uint32_t, ValueId> varyings;
    for (const ValueId variable : globals_in(module, storage)) {
        if (const OptionalNumber location = decoration_number(module, variable, Decoration::Location)) {
            varyings.emplace(*location, variable);
        }
    }
    return varyings;
}

bool is_narrower(const ir::Type& given, const ir::Type& wanted) {
    return wanted.kind == ir::TypeKind::Vector && given.kind <= ir::TypeKind::Vector && given.count < wanted.count;
}

struct Widening {
    ValueId input;
    uint32_t count = 0;  ///< Of the output's components.
    ValueId copy;
};

void widen(ir::Module& module, std::span<Widening> widenings) {
    constexpr uint8_t in_order[] = {0, 1, 2};
    PrivateCopies copies(module);
    for (Widening& each : widenings) {
        each.copy = copies.add(each.input);
    }
    copies.redirect_code();
    for (const auto& [input, count, copy] : widenings) {
        const ir::Type given = module.types[pointee_of(module, input)];
        module[input].type = module.types.pointer(StorageClass::Input, module.types.numeric(given.scalar, count));
        ir::Builder builder = build_at_entry(module);
        builder.store(copy, builder.swizzle(builder.load(input), {in_order, given.count}));
    }
}

}  // namespace

void complete_varyings(ir::Module& producer, ir::Module& consumer, bool adds_used) {
    if (execution_model_of(producer) == ExecutionModel::MeshEXT) {
        return;
    }
    TakenNames outputs;
    for (const ValueId output : globals_in(producer, StorageClass::Output)) {
        outputs.take(linking_name(producer, output));
    }
    const std::span<const ValueId> inputs = globals_in(consumer, StorageClass::Input);
    const std::span<const bool> is_used = find_used(consumer, inputs);
    TypeCopier copier(consumer, producer, TypeCopier::Layout::None);
    for (const ValueId input : inputs) {
        const bool is_placed = is_builtin_variable(consumer, input) || is_placed_inline(consumer, input) ||
                               first_location(consumer, input);
        if (!is_placed && (adds_used || !is_used[input.index()]) && outputs.take(linking_name(consumer, input))) {
            add_output(producer, consumer, input, copier);
        }
    }
    list_entry_variables(producer);
}

void name_varyings_alike(ir::Module& producer, ir::Module& consumer) {
    TakenNames in_producer;
    TakenNames in_consumer;
    in_producer.add_all(producer);
    in_consumer.add_all(consumer);
    const std::span<ValueId> outputs = producer.arena.copy(globals_in(producer, StorageClass::Output));
    const auto place_of_output = [&](ValueId output) {
        return place_of(producer, output);
    };
    sort_by(outputs, place_of_output);
    for (const ValueId input : globals_in(consumer, StorageClass::Input)) {
        const auto output = std::ranges::lower_bound(outputs, place_of(consumer, input), {}, place_of_output);
        if (!first_location(consumer, input) || output == outputs.end() ||
            place_of_output(*output) != place_of(consumer, input)) {
            continue;
        }
        const ir::Struct* block = interface_block_of(producer, *output);
        if ((block == nullptr) != (interface_block_of(consumer, input) == nullptr)) {
            continue;
        }
        const std::string_view wanted = linking_name(producer, *output);
        std::string_view name = wanted;
        bool is_free = name == linking_name(consumer, input) || in_consumer.take(name);
        for (uint32_t suffix = 1; !is_free; ++suffix) {
            name = diag::format_text(producer.arena, "{}{}", wanted, suffix);
            is_free = in_producer.take(name) && in_consumer.take(name);
        }
        rename_varying(producer, *output, name, block);
        rename_varying(consumer, input, name, block);
    }
}

void match_varyings(ir::Module& vertex, ir::Module& fragment, bool adds_inputs) {
    std::map<uint32_t, ValueId> inputs = split_by_location(fragment, StorageClass::Input);
    const std::map<uint32_t, ValueId> outputs = split_by_location(vertex, StorageClass::Output);
    TypeCopier copier(vertex, fragment, TypeCopier::Layout::None);
    ArenaVector<Widening> widenings;
    for (const auto& [location, output] : outputs) {
        ValueId input = inputs[location];
        const ir::Type& wanted = vertex.types[pointee_of(vertex, output)];
        if (input && is_narrower(fragment.types[pointee_of(fragment, input)], wanted)) {
            widenings.push_back(fragment.arena, {input, wanted.count});
        } else if (!input && adds_inputs) {
            input = add_global_variable(fragment, StorageClass::Input, copier.copy(pointee_of(vertex, output)),
                                        declared_name(vertex, output), {});
            set_decoration(fragment, input, Decoration::Location, location);
        }
        for (const Decoration kind :
             {Decoration::Flat, Decoration::NoPerspective, Decoration::Centroid, Decoration::Sample}) {
            remove_decoration(vertex, output, kind);
            if (input && is_decorated(fragment, input, kind)) {
                set_decoration(vertex, output, kind);
            }
        }
    }
    widen(fragment, widenings.span());
    list_entry_variables(vertex);
    list_entry_variables(fragment);
}

}  // namespace sheen::passes
