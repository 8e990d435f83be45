#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_vector.h"
#include "sheen/reflection.h"
#include "spirv/reflect/blocks.h"
#include "spirv/reflect/context.h"
#include "spirv/reflect/flow.h"
#include "spirv/reflect/types.h"
#include "spirv/reflect/usage.h"

namespace sheen::spirv::reflect {

/// A module's descriptor bindings and push constant blocks.
class Resources {
public:
    /// Describes them, and tells `flow` of their members.
    Resources(Context& context, Types& types, Blocks& blocks, Flow& flow);

    /// Lists in `entry_point` those of `variables` that are resources, and adds to their access.
    void record_uses(std::span<const VariableUse> variables, reflection::EntryPoint& entry_point);

    /// Call it once the flow is solved and every use is recorded.
    void finish(reflection::Module& result);

private:
    void add_binding(const Instruction& variable);
    void add_push_constant_block(const Instruction& variable);
    std::optional<reflection::DescriptorType> find_descriptor_type(const Instruction& variable,
                                                                   const Instruction& element);
    void read_decorations(const Instruction& variable, reflection::DescriptorBinding& binding);
    void describe_block(const Instruction& variable, reflection::DescriptorBinding& binding);
    uint32_t count_descriptors(const reflection::DescriptorBinding& binding);
    reflection::Member& lay_out(const Instruction& variable);
    void sort_bindings();
    std::span<const reflection::ResourceUse> list_uses(std::span<const VariableUse> variables, bool of_push_constants);
    std::span<const reflection::BufferReference> describe_references();

    Context& context_;
    Types& types_;
    Blocks& blocks_;
    Flow& flow_;
    ArenaVector<reflection::DescriptorBinding> unsorted_bindings_;
    std::span<reflection::DescriptorBinding> bindings_;
    ArenaVector<reflection::PushConstantBlock> push_constant_blocks_;
    ArenaVector<reflection::Member*> wholes_;
    std::span<uint32_t> positions_;  ///< By instruction: a variable's place in the list of its kind, plus one.
};

}  // namespace sheen::spirv::reflect
