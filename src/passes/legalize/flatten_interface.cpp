#include "passes/legalize/flatten_interface.h"

#include <algorithm>

#include "diag/diagnostics.h"
#include "passes/analysis/pointer_operands.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/private_copies.h"
#include "passes/legalize/rewriting.h"
#include "passes/legalize/split_variables.h"

namespace sheen::passes {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::BuiltIn;
using spirv::Decoration;
using spirv::StorageClass;

/// A variable that stands for a part of a private one.
struct Leaf {
    ValueId variable;
    ValueId whole;
    ir::Operands steps;
};

bool can_be_split(const ir::Module& module, ValueId variable) {
    return module.types[pointee_of(module, variable)].kind == TypeKind::Struct && module[variable].operands.empty();
}

/// Returns the variables that the storage class has afterwards.
std::span<const ValueId> split_and_list(ir::Module& module, StorageClass storage, Members which) {
    for (;;) {
        const std::span<const ValueId> variables = globals_in(module, storage);
        ArenaVector<ValueId> structs;
        for (const ValueId variable : variables) {
            if (can_be_split(module, variable)) {
                structs.push_back(module.arena, variable);
            }
        }
        if (structs.empty()) {
            return variables;
        }
        split_variables(module, structs.span(), which);
    }
}

class Flattener {
public:
    Flattener(ir::Module& module, StorageClass storage, Distances distances)
        : module_(module),
          builder_(build_at_entry(module)),
          copies_(module),
          storage_(storage),
          distances_(distances) {}

    void run() {
        for (const ValueId variable : split_and_list(module_, storage_, Members::Needed)) {
            const OptionalNumber builtin = decoration_number(module_, variable, Decoration::BuiltIn);
            if (builtin && builtin != static_cast<uint32_t>(BuiltIn::Position) && !is_used(variable)) {
                module_.remove(variable);
            } else if (builtin) {
                flatten_builtin(variable, static_cast<BuiltIn>(*builtin));
            } else if (!is_leaf(pointee_of(module_, variable)) || !module_[variable].operands.empty()) {
                flatten(variable);
            }
        }
        copies_.redirect_code();
        if (storage_ == StorageClass::Input) {
            builder_.position = build_at_entry(module_).position;
            copy_leaves();
        } else if (!leaves_.empty()) {
            for (const ValueId exit : find_entry_exits(module_)) {
                build_before(builder_, exit);
                copy_leaves();
            }
        }
    }

private:
    bool is_used(ValueId variable) {
        if (uses_.empty()) {
            uses_ = count_pointer_uses(module_, module_.arena);
        }
        return uses_[variable.index()] != 0;
    }

    bool is_leaf(TypeId type) const {
        return module_.types[type].kind == TypeKind::Scalar || module_.types[type].kind == TypeKind::Vector;
    }

    uint32_t part_count(TypeId id) const {
        const ir::Type& type = module_.types[id];
        if (type.kind == TypeKind::Struct) {
            return static_cast<uint32_t>(type.structure->members.size());
        }
        return type.kind == TypeKind::Array ? known_length(module_, id).value_or(1) : type.count;
    }

    TypeId builtin_type(BuiltIn builtin, TypeId given) {
        const ScalarKind kind = module_.types[module_.types.innermost_element(given)].scalar;
        if (builtin == BuiltIn::SampleMask) {
            return module_.types.numeric(ScalarKind::Uint32);
        }
        if (module_.types[given].kind == TypeKind::Array) {
            const bool is_vector = distances_ == Distances::Vector && part_count(given) <= 4;
            return is_vector ? module_.types.numeric(kind, part_count(given)) : given;
        }
        return kind == ScalarKind::Int32 ? module_.types.with_scalar(given, ScalarKind::Uint32) : given;
    }

    ValueId add_leaf(ValueId original, TypeId type, std::string_view name) {
        const ValueId leaf = add_global_variable(module_, storage_, type, {}, module_.span(original), original);
        module_.declare(leaf, name, decorations_on(module_, original));
        return leaf;
    }

    void flatten_builtin(ValueId variable, BuiltIn builtin) {
        const TypeId type = builtin_type(builtin, pointee_of(module_, variable));
        if (type != pointee_of(module_, variable) || !module_[variable].operands.empty()) {
            const ValueId whole = copies_.add(variable);
            leaves_.push_back(module_.arena, {add_leaf(variable, type, declared_name(module_, variable)), whole});
            module_.remove(variable);
        }
    }

    void flatten(ValueId variable) {
        original_ = variable;
        whole_ = copies_.add(variable);
        location_ = decoration_number(module_, variable, Decoration::Location).value_or(0);
        add_leaves(pointee_of(module_, variable), declared_name(module_, variable), {});
        module_.remove(variable);
    }

    std::span<const ir::Decoration> joined(std::span<const ir::Decoration> outer,
                                           std::span<const ir::Decoration> inner) {
        const std::span<ir::Decoration> both = module_.arena.make_array<ir::Decoration>(outer.size() + inner.size());
        std::ranges::copy(inner, std::ranges::copy(outer, both.begin()).out);
        return both;
    }

    void add_leaves(TypeId type, std::string_view name, std::span<const ir::Decoration> inherited) {
        if (is_leaf(type)) {
            const ValueId leaf = add_leaf(original_, type, name);
            for (const ir::Decoration& decoration : inherited) {
                set_decoration(module_, leaf, decoration.kind, decoration.value);
            }
            set_decoration(module_, leaf, Decoration::Location, location_++);
            leaves_.push_back(module_.arena, {leaf, whole_, module_.arena.copy(steps_.span())});
            return;
        }
        // No device has this many, so the writer refuses the location.
        constexpr uint32_t last_location = 1024;
        const ir::Struct* structure = module_.types[type].structure;
        for (uint32_t index = 0; index < part_count(type) && location_ <= last_location; ++index) {
            steps_.push_back(module_.arena, builder_.int_constant(static_cast<int32_t>(index)));
            if (structure == nullptr) {
                add_leaves(module_.types.part(type, index), diag::format_text(module_.arena, "{}_{}", name, index),
                           inherited);
            } else {
                const ir::Declaration& member = structure->members[index].declaration;
                add_leaves(module_.types.part(type, index),
                           diag::format_text(module_.arena, "{}_{}", name, member.name),
                           joined(inherited, member.decorations));
            }
            steps_.pop_back();
        }
    }

    /// Between a number and one of another sign, or between an array and a vector or a scalar.
    ValueId reshape(ValueId value, TypeId type) {
        const TypeId from = builder_.type_of(value);
        if (from == type) {
            return value;
        }
        const ScalarKind kind = module_.types[module_.types.innermost_element(type)].scalar;
        if (is_leaf(from) && is_leaf(type)) {
            return builder_.convert(value, kind);
        }
        ArenaVector<ir::Operand> parts;
        for (uint32_t index = 0; index < part_count(type); ++index) {
            const bool is_scalar = module_.types[from].kind == TypeKind::Scalar;
            parts.push_back(module_.arena, builder_.convert(is_scalar ? value : builder_.extract(value, index), kind));
        }
        return module_.types[type].kind == TypeKind::Scalar ? parts[0].value() : builder_.composite(type, parts.span());
    }

    void copy_leaves() {
        for (const Leaf& leaf : leaves_) {
            const ValueId part = follow_steps(builder_, leaf.whole, leaf.steps);
            const ValueId from = storage_ == StorageClass::Input ? leaf.variable : part;
            const ValueId to = storage_ == StorageClass::Input ? part : leaf.variable;
            builder_.store(to, reshape(builder_.load(from), pointee_of(module_, to)));
        }
    }

    ir::Module& module_;
    ir::Builder builder_;
    PrivateCopies copies_;
    StorageClass storage_;
    Distances distances_;
    ArenaVector<Leaf> leaves_;
    std::span<const uint32_t> uses_;  ///< Found at the first question.

    // Of the variable that is being flattened.
    ValueId original_;
    ValueId whole_;
    uint32_t location_ = 0;
    ArenaVector<ir::Operand> steps_;
};

}  // namespace

void split_structs(ir::Module& module, StorageClass storage) {
    split_and_list(module, storage, Members::All);
}

void flatten_interface(ir::Module& module, Distances distances, const Inventory& inventory) {
    if (execution_model_of(module) == spirv::ExecutionModel::Vertex) {
        need_builtin(module, StorageClass::Output, BuiltIn::Position, module.types.numeric(ScalarKind::Float32, 4),
                     "gl_Position");
    }
    if (!inventory.has_only_plain_inputs) {
        Flattener(module, StorageClass::Input, distances).run();
    }
    if (!inventory.has_only_plain_outputs) {
        Flattener(module, StorageClass::Output, distances).run();
    }
}

}  // namespace sheen::passes
