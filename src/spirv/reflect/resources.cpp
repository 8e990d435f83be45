#include "spirv/reflect/resources.h"

#include "base/sort.h"

#include <algorithm>
#include <tuple>

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::reflect {
namespace {

using reflection::DescriptorBinding;
using reflection::DescriptorType;
using reflection::Member;
using reflection::ResourceUse;

constexpr diag::Warning no_descriptor_type{
    "no-descriptor-type", "{} has a binding, but no descriptor type of Vulkan fits it; it is left out"};

/// The words of an `OpTypeImage`.
constexpr size_t sampled_type_word = 2;
constexpr size_t dimension_word = 3;
constexpr size_t depth_word = 4;
constexpr size_t arrayed_word = 5;
constexpr size_t multisampled_word = 6;
constexpr size_t sampled_word = 7;
constexpr size_t format_word = 8;

/// The Vulkan specification's "Shader Resource and Descriptor Type Correspondence".
DescriptorType image_descriptor_type(const Instruction& image, bool has_sampler) {
    const bool is_storage = image.word(sampled_word) == 2;
    switch (image.word_as<Dim>(dimension_word)) {
        case Dim::Buffer:
            return is_storage ? DescriptorType::StorageTexelBuffer : DescriptorType::UniformTexelBuffer;
        case Dim::SubpassData:
            return DescriptorType::InputAttachment;
        default:
            if (has_sampler) {
                return DescriptorType::CombinedImageSampler;
            }
            return is_storage ? DescriptorType::StorageImage : DescriptorType::SampledImage;
    }
}

const Instruction& without_sampler(const ModuleView& module, const Instruction& type) {
    return type.op == Op::TypeSampledImage ? module.definition(type.word(2)) : type;
}

reflection::Image describe_image(const ModuleView& module, const Instruction& image) {
    return {
        .dimension = image.word_as<reflection::ImageDimension>(dimension_word),
        .sampled_type = scalar_type_of(module.definition(image.word(sampled_type_word))),
        .format = format_of(image.word_as<ImageFormat>(format_word)),
        .is_depth = image.word(depth_word) == 1,
        .is_arrayed = image.word(arrayed_word) != 0,
        .is_multisampled = image.word(multisampled_word) != 0,
    };
}

bool may_have_binding(StorageClass storage) {
    return storage == StorageClass::UniformConstant || storage == StorageClass::Uniform ||
           storage == StorageClass::StorageBuffer || storage == StorageClass::AtomicCounter ||
           storage == StorageClass::TileAttachmentQCOM;
}

}  // namespace

Resources::Resources(Context& context, Types& types, Blocks& blocks, Flow& flow)
    : context_(context),
      types_(types),
      blocks_(blocks),
      flow_(flow),
      positions_(context.scratch.make_array<uint32_t>(context.module.instructions().size())) {
    for (const Instruction& instruction : context.module.instructions()) {
        if (instruction.op == Op::Function) {
            break;
        }
        if (!is_variable(instruction.op) || context.has_failed()) {
            continue;
        }
        if (storage_class_of(instruction) == StorageClass::PushConstant) {
            add_push_constant_block(instruction);
        } else if (may_have_binding(storage_class_of(instruction))) {
            add_binding(instruction);
        }
    }
    sort_bindings();
}

void Resources::add_binding(const Instruction& variable) {
    if (context_.decoration(variable.result, Decoration::BuiltIn)) {
        return;  // A descriptor heap.
    }
    const reflection::Type& type = types_.describe(context_.held_type(variable));
    const Instruction& element = context_.module.definition(type.spirv_id);
    const std::optional<DescriptorType> descriptor_type = find_descriptor_type(variable, element);
    if (!descriptor_type) {
        if (context_.decoration(variable.result, Decoration::Binding)) {
            context_.diagnostics.report(no_descriptor_type, {}, context_.quote(variable.result));
        }
        return;
    }
    DescriptorBinding binding = {
        .spirv_id = variable.result,
        .name = context_.keep_name(variable.result),
        .descriptor_type = *descriptor_type,
        .array = type.array,
        .user_type = "",
    };
    binding.count = count_descriptors(binding);
    if (const Instruction& image = without_sampler(context_.module, element); image.op == Op::TypeImage) {
        binding.image = describe_image(context_.module, image);
    } else if (element.op == Op::TypeStruct) {
        describe_block(variable, binding);
    }
    read_decorations(variable, binding);
    unsorted_bindings_.push_back(context_.scratch, binding);
}

std::optional<DescriptorType> Resources::find_descriptor_type(const Instruction& variable, const Instruction& element) {
    switch (element.op) {
        case Op::TypeSampler:
            return DescriptorType::Sampler;
        case Op::TypeImage:
        case Op::TypeSampledImage:
            return image_descriptor_type(without_sampler(context_.module, element), element.op == Op::TypeSampledImage);
        case Op::TypeAccelerationStructureKHR:
            return DescriptorType::AccelerationStructure;
        case Op::TypeTensorARM:
            return DescriptorType::Tensor;
        default:
            break;
    }
    if (storage_class_of(variable) == StorageClass::StorageBuffer) {
        return DescriptorType::StorageBuffer;
    }
    if (storage_class_of(variable) == StorageClass::Uniform) {
        const bool is_storage = context_.decoration(element.result, Decoration::BufferBlock).has_value();
        return is_storage ? DescriptorType::StorageBuffer : DescriptorType::UniformBuffer;
    }
    return std::nullopt;
}

uint32_t Resources::count_descriptors(const DescriptorBinding& binding) {
    context_.spend(binding.array.size());
    uint64_t count = 1;
    for (const reflection::ArrayDimension& dimension : binding.array) {
        count = multiply(count, dimension.length).value_or(UINT64_MAX);
    }
    if (count > UINT32_MAX) {
        context_.report_too_large(binding.spirv_id);
    }
    return static_cast<uint32_t>(count);
}

void Resources::read_decorations(const Instruction& variable, DescriptorBinding& binding) {
    const bool is_sampled_image = binding.descriptor_type == DescriptorType::SampledImage;
    for (const AppliedDecoration& applied : context_.decorations(variable.result)) {
        switch (applied.decoration) {
            case Decoration::DescriptorSet:
                binding.set = applied.parameter();
                break;
            case Decoration::Binding:
                binding.binding = applied.parameter();
                break;
            case Decoration::InputAttachmentIndex:
                binding.input_attachment_index = applied.parameter();
                break;
            case Decoration::NonWritable:
                binding.is_read_only = true;
                break;
            case Decoration::NonReadable:
                binding.is_write_only = true;
                break;
            case Decoration::CounterBuffer:
                binding.counter_spirv_id = applied.parameter();
                break;
            case Decoration::UserTypeGOOGLE:
                binding.user_type = context_.keep(applied.source->text(applied.first_parameter));
                break;
            case Decoration::WeightTextureQCOM:
                binding.descriptor_type =
                    is_sampled_image ? DescriptorType::SampleWeightImage : binding.descriptor_type;
                break;
            case Decoration::BlockMatchTextureQCOM:
                binding.descriptor_type = is_sampled_image ? DescriptorType::BlockMatchImage : binding.descriptor_type;
                break;
            default:
                break;
        }
    }
}

void Resources::describe_block(const Instruction& variable, DescriptorBinding& binding) {
    const Member& whole = lay_out(variable);
    binding.block = {.name = whole.type.name, .size = end_of(whole.members), .members = whole.members};
    const auto all_members_have = [&](Decoration decoration) {
        for (uint32_t index = 0; index < whole.members.size(); ++index) {
            if (context_.has_failed() || !context_.annotations.has(whole.type.spirv_id, decoration, index)) {
                return false;
            }
        }
        return !whole.members.empty();
    };
    binding.is_read_only = all_members_have(Decoration::NonWritable);
    binding.is_write_only = all_members_have(Decoration::NonReadable);
}

Member& Resources::lay_out(const Instruction& variable) {
    Member& whole = blocks_.lay_out(context_.held_type(variable));
    flow_.set_contents(variable, whole);
    wholes_.push_back(context_.scratch, &whole);
    return whole;
}

void Resources::add_push_constant_block(const Instruction& variable) {
    const Member& whole = lay_out(variable);
    uint32_t start = whole.members.empty() ? 0 : UINT32_MAX;
    for (const Member& member : whole.members) {
        start = std::min(start, member.offset);
    }
    // VUID-VkPushConstantRange-offset-00295 and VUID-VkPushConstantRange-size-00297.
    start = start / 4 * 4;
    const uint64_t end = (std::max(whole.size, end_of(whole.members)) + 3) / 4 * 4;
    if (end > UINT32_MAX) {
        context_.report_too_large(variable.result);
    }
    const reflection::PushConstantBlock block = {
        .spirv_id = variable.result,
        .name = context_.keep_name(variable.result),
        .type_name = whole.type.name,
        .offset = start,
        .size = static_cast<uint32_t>(end - start),
        .members = whole.members,
    };
    push_constant_blocks_.push_back(context_.scratch, block);
    positions_[variable.index] = push_constant_blocks_.size();
}

void Resources::sort_bindings() {
    sort(unsorted_bindings_, [](const DescriptorBinding& left, const DescriptorBinding& right) {
        return std::tie(left.set, left.binding, left.spirv_id) < std::tie(right.set, right.binding, right.spirv_id);
    });
    bindings_ = context_.make_array<DescriptorBinding>(unsorted_bindings_.size());
    for (uint32_t index = 0; index < bindings_.size(); ++index) {
        bindings_[index] = unsorted_bindings_[index];
        positions_[context_.module.definition(bindings_[index].spirv_id).index] = index + 1;
    }
}

void Resources::record_uses(std::span<const VariableUse> variables, reflection::EntryPoint& entry_point) {
    entry_point.descriptor_bindings = list_uses(variables, false);
    entry_point.push_constant_blocks = list_uses(variables, true);
}

std::span<const ResourceUse> Resources::list_uses(std::span<const VariableUse> variables, bool of_push_constants) {
    const auto is_wanted = [&](const VariableUse& use) {
        return positions_[use.variable->index] != 0 &&
               (storage_class_of(*use.variable) == StorageClass::PushConstant) == of_push_constants;
    };
    const auto count = static_cast<size_t>(std::count_if(variables.begin(), variables.end(), is_wanted));
    const std::span<ResourceUse> list = context_.make_array<ResourceUse>(count);
    auto next = list.begin();
    for (const VariableUse& use : variables) {
        if (next != list.end() && is_wanted(use)) {
            const uint32_t index = positions_[use.variable->index] - 1;
            next->index = index;
            add_access(next->access, use.access);
            add_access(of_push_constants ? push_constant_blocks_[index].access : bindings_[index].access, use.access);
            ++next;
        }
    }
    sort(list, [](const ResourceUse& left, const ResourceUse& right) { return left.index < right.index; });
    return list;
}

std::span<const reflection::BufferReference> Resources::describe_references() {
    const std::span<Member* const> referents = blocks_.all_referents();
    const auto references = context_.make_array<reflection::BufferReference>(referents.size());
    for (size_t index = 0; index < references.size(); ++index) {
        Member& whole = *referents[index];
        spread_access(whole);
        const ResultId pointer = types_.references()[index]->result;
        references[index] = {
            .spirv_id = pointer,
            .stride = context_.decoration(pointer, Decoration::ArrayStride).value_or(0),
            .type = whole.type,
            .size = whole.size,
            .members = whole.members,
            .access = whole.access,
        };
    }
    return references;
}

void Resources::finish(reflection::Module& result) {
    for (Member* whole : wholes_) {
        spread_access(*whole);
    }
    const auto blocks = context_.make_array<reflection::PushConstantBlock>(push_constant_blocks_.size());
    std::copy_n(push_constant_blocks_.begin(), blocks.size(), blocks.begin());
    result.descriptor_bindings = bindings_;
    result.push_constant_blocks = blocks;
    result.buffer_references = describe_references();
}

}  // namespace sheen::spirv::reflect
