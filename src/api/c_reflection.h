#pragma once

#include <span>

#include "base/arena.h"
#include "sheen/reflection.h"
#include "sheen/sheen_reflection.h"

namespace sheen::api {

/// A module's reflection in the structs of the C API.
class CReflection {
public:
    template <typename Item>
    using List = std::span<const Item* const>;

    struct EntryPointLists {
        List<sheen_descriptor_binding> descriptor_bindings;
        List<sheen_push_constant_block> push_constant_blocks;
        List<sheen_interface_variable> input_variables;
        List<sheen_interface_variable> output_variables;
    };

    explicit CReflection(reflection::Module module);

    List<sheen_entry_point> entry_points;
    List<sheen_descriptor_binding> descriptor_bindings;
    List<sheen_push_constant_block> push_constant_blocks;
    List<sheen_specialization_constant> specialization_constants;
    List<sheen_buffer_reference> buffer_references;
    std::span<EntryPointLists> lists;  ///< By entry point.

private:
    template <typename Item>
    auto convert_all(std::span<const Item> items);

    template <typename Item>
    List<Item> select(List<Item> all, std::span<const reflection::ResourceUse> uses);

    sheen_array_dimension convert(const reflection::ArrayDimension& dimension);
    sheen_type convert(const reflection::Type& type);
    sheen_member convert(const reflection::Member& member);
    sheen_block convert(const reflection::Block& block);
    sheen_image convert(const reflection::Image& image);
    sheen_buffer_reference convert(const reflection::BufferReference& reference);
    sheen_descriptor_binding convert(const reflection::DescriptorBinding& binding);
    sheen_push_constant_block convert(const reflection::PushConstantBlock& block);
    sheen_specialization_constant convert(const reflection::SpecializationConstant& constant);
    sheen_interface_variable convert(const reflection::InterfaceVariable& variable);
    sheen_execution_mode convert(const reflection::ExecutionMode& mode);
    sheen_entry_point convert(const reflection::EntryPoint& entry_point);

    reflection::Module module_;  ///< Holds the strings.
    Arena arena_;
    std::span<sheen_buffer_reference> references_;
};

}  // namespace sheen::api
