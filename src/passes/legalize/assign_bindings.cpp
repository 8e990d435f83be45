#include "passes/legalize/assign_bindings.h"

#include <algorithm>
#include <vector>

#include "base/slots.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/name_table.h"

namespace sheen::passes {
namespace {

using ir::TypeKind;
using ir::ValueId;
using spirv::Decoration;
using spirv::StorageClass;

constexpr uint32_t last_binding = 65'534;

enum class Kind : uint8_t { None, UniformBuffer, StorageBuffer, Texture, Image, TexelBuffer, StorageTexelBuffer };

struct Declared {
    ir::Module* module = nullptr;
    ValueId variable;
};

/// What has one binding in all the stages.
struct Descriptor {
    Kind kind = Kind::None;
    uint32_t count = 0;
    OptionalNumber set;
    OptionalNumber binding;
    size_t first_stage = 0;
    std::vector<Declared> declarations;
};

Kind kind_of(const ir::Module& module, ValueId variable) {
    const StorageClass storage = module.type_of(variable).storage;
    if (storage == StorageClass::Uniform || storage == StorageClass::StorageBuffer) {
        return storage == StorageClass::Uniform ? Kind::UniformBuffer : Kind::StorageBuffer;
    }
    const ir::Type& type = module.types[module.types.innermost_element(pointee_of(module, variable))];
    if (storage != StorageClass::UniformConstant || !is_handle(type)) {
        return Kind::None;
    }
    if (type.image.dimension == spirv::Dim::Buffer) {
        return type.image.is_storage ? Kind::StorageTexelBuffer : Kind::TexelBuffer;
    }
    return type.image.is_storage ? Kind::Image : Kind::Texture;
}

/// Differs for things that one descriptor cannot serve, such as a texture and a combined sampler.
uint32_t descriptor_type_of(const ir::Module& module, ValueId variable) {
    const ir::Type& type = module.types[module.types.innermost_element(pointee_of(module, variable))];
    const bool is_attachment = type.kind == TypeKind::Image && type.image.dimension == spirv::Dim::SubpassData;
    const Kind kind = is_attachment ? Kind::None : kind_of(module, variable);
    return static_cast<uint32_t>(type.kind) << 8U | static_cast<uint32_t>(kind);
}

class BindingAssigner {
public:
    BindingAssigner(Arena& arena, BindingRules rules, const BindingDefaults& defaults, diag::Diagnostics& diagnostics)
        : arena_(arena), rules_(rules), defaults_(defaults), diagnostics_(diagnostics) {}

    void add_all(ir::Module& module, size_t stage) {
        for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
            if (module[id].opcode == ir::Native::Variable && kind_of(module, id) != Kind::None &&
                !is_placed_inline(module, id)) {
                add(module, id, stage);
            }
        }
    }

    void assign() {
        for (Descriptor& descriptor : descriptors_) {
            if (!descriptor.set) {
                descriptor.set = defaults_.set(descriptor.first_stage);
            }
            if (descriptor.binding) {
                keep(descriptor);
            }
        }
        for (Descriptor& descriptor : descriptors_) {
            if (!descriptor.binding) {
                choose(descriptor);
            }
            for (const auto& [module, variable] : descriptor.declarations) {
                set_decoration(*module, variable, Decoration::DescriptorSet, descriptor.set.value_or(0));
                set_decoration(*module, variable, Decoration::Binding, descriptor.binding.value_or(0));
            }
        }
    }

private:
    static bool agree(OptionalNumber left, OptionalNumber right) {
        return !left || !right || left == right;
    }

    void add(ir::Module& module, ValueId variable, size_t stage) {
        const Kind kind = kind_of(module, variable);
        const OptionalNumber set = decoration_number(module, variable, Decoration::DescriptorSet);
        const OptionalNumber binding = decoration_number(module, variable, Decoration::Binding);
        // The names of a lifted module may be missing, or alike.
        const uint32_t name =
            names_.number_of(linking_name(module, variable),
                             module.source.is_lifted ? variable.index() : descriptor_type_of(module, variable));
        if (name == by_name_.size()) {
            by_name_.push_back(descriptors_.size());
        }
        size_t index = by_name_[name];
        // Vulkan lets the stages use one name for things that are bound apart.
        if (index == descriptors_.size() || !agree(descriptors_[index].set, set) ||
            !agree(descriptors_[index].binding, binding)) {
            index = descriptors_.size();
            descriptors_.push_back({.kind = kind, .first_stage = stage});
        }
        Descriptor& descriptor = descriptors_[index];
        descriptor.count = std::max(descriptor.count, count_elements(module, pointee_of(module, variable)));
        descriptor.set = set ? set : descriptor.set;
        descriptor.binding = binding ? binding : descriptor.binding;
        descriptor.declarations.push_back({&module, variable});
    }

    Slots& slots_of(const Descriptor& descriptor) {
        uint32_t space = descriptor.set.value_or(0);
        if (rules_ == BindingRules::OpenGl) {
            const Kind kind = descriptor.kind == Kind::StorageTexelBuffer ? Kind::Image : descriptor.kind;
            space = static_cast<uint32_t>(kind == Kind::TexelBuffer ? Kind::Texture : kind);
        }
        while (spaces_.size() <= space) {
            spaces_.emplace_back(last_binding);
        }
        return spaces_[space];
    }

    uint32_t slot_count(const Descriptor& descriptor) const {
        return rules_ == BindingRules::OpenGl ? descriptor.count : 1;
    }

    void keep(Descriptor& descriptor) {
        const uint32_t binding = *descriptor.binding;
        if (rules_ == BindingRules::OpenGlToVulkan) {
            if (binding > last_binding) {
                descriptor.binding = {};
                return;
            }
            owners_.resize(std::max<size_t>(owners_.size(), binding + 1));
            const Descriptor*& owner = owners_[binding];
            if (owner != nullptr && (owner->kind != descriptor.kind || owner->count != descriptor.count ||
                                     is_for_counters(*owner) != is_for_counters(descriptor))) {
                descriptor.binding = {};
                return;
            }
            owner = &descriptor;
        }
        slots_of(descriptor).take(arena_, binding, slot_count(descriptor));
    }

    /// Counters are in a storage buffer by now, but OpenGL numbers their bindings apart too.
    static bool is_for_counters(const Descriptor& descriptor) {
        const Declared& first = descriptor.declarations.front();
        return linking_name(*first.module, first.variable).starts_with("gl_");
    }

    void choose(Descriptor& descriptor) {
        const auto& [module, variable] = descriptor.declarations.front();
        const uint32_t first = defaults_.first_binding(descriptor.first_stage, variable, *descriptor.set);
        const uint32_t count = slot_count(descriptor);
        Slots& slots = slots_of(descriptor);
        descriptor.binding = first == 0 ? slots.take_next(arena_, count) : slots.take_from(arena_, first, count);
        if (!descriptor.binding) {
            diagnostics_.report(out_of_bindings, module->span(variable), linking_name(*module, variable));
        }
    }

    Arena& arena_;
    BindingRules rules_;
    const BindingDefaults& defaults_;
    diag::Diagnostics& diagnostics_;
    NameTable names_;
    std::vector<size_t> by_name_;  ///< The first descriptor of each name.
    std::vector<Descriptor> descriptors_;
    std::vector<Slots> spaces_;
    std::vector<const Descriptor*> owners_;  ///< By binding.
};

}  // namespace

uint32_t count_elements(const ir::Module& module, ir::TypeId type) {
    uint64_t count = 1;
    for (; module.types[type].kind == TypeKind::Array; type = module.types[type].element) {
        count = std::min<uint64_t>(count * known_length(module, type).value_or(1), INT32_MAX);
    }
    return static_cast<uint32_t>(count);
}

void assign_bindings(std::span<ir::Module* const> stages, BindingRules rules, const BindingDefaults& defaults,
                     diag::Diagnostics& diagnostics) {
    BindingAssigner assigner(stages[0]->arena, rules, defaults, diagnostics);
    for (size_t stage = 0; stage < stages.size(); ++stage) {
        assigner.add_all(*stages[stage], stage);
    }
    assigner.assign();
}

}  // namespace sheen::passes
