#include <utility>

#include "harness/bindings.h"
#include "harness/device.h"
#include "harness/jobs.h"

namespace sheen::execution {

namespace {

constexpr VkFormat vec4_format = VK_FORMAT_R32G32B32A32_SFLOAT;
constexpr uint32_t vec4_size = 16;

std::vector<VkPipelineShaderStageCreateInfo> make_stages(const Bindings& bindings, const Stages<Words>& modules) {
    const std::pair<VkShaderStageFlagBits, const Words*> candidates[] = {
        {VK_SHADER_STAGE_VERTEX_BIT, &modules.vertex},
        {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, &modules.control},
        {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, &modules.evaluation},
        {VK_SHADER_STAGE_GEOMETRY_BIT, &modules.geometry},
        {VK_SHADER_STAGE_TASK_BIT_EXT, &modules.task},
        {VK_SHADER_STAGE_MESH_BIT_EXT, &modules.mesh},
        {VK_SHADER_STAGE_FRAGMENT_BIT, &modules.fragment},
    };
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (const auto& [stage, module] : candidates) {
        if (!module->empty()) {
            stages.push_back(bindings.make_stage(stage, *module));
        }
    }
    return stages;
}

VkPrimitiveTopology vulkan_topology(Topology topology) {
    constexpr VkPrimitiveTopology topologies[] = {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
                                                  VK_PRIMITIVE_TOPOLOGY_PATCH_LIST};
    return topologies[static_cast<size_t>(topology)];
}

VkPipeline make_graphics_pipeline(Device& device, const Bindings& bindings, const Stages<Words>& modules,
                                  const Draw& job) {
    const std::vector<VkPipelineShaderStageCreateInfo> stages = make_stages(bindings, modules);
    const VkVertexInputBindingDescription vertex_buffer{0, vec4_size * job.attribute_count};
    std::vector<VkVertexInputAttributeDescription> attributes;
    attributes.reserve(job.attribute_count);
    for (uint32_t location = 0; location < job.attribute_count; ++location) {
        attributes.push_back({location, 0, vec4_format, vec4_size * location});
    }
    const VkPipelineVertexInputStateCreateInfo vertex_input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = attributes.empty() ? 0U : 1U,
        .pVertexBindingDescriptions = &vertex_buffer,
        .vertexAttributeDescriptionCount = job.attribute_count,
        .pVertexAttributeDescriptions = attributes.data(),
    };
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = vulkan_topology(job.topology),
    };
    const VkPipelineTessellationStateCreateInfo tessellation{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = job.vertex_count,
    };
    const VkViewport viewport{0, 0, static_cast<float>(job.size), static_cast<float>(job.size), 0, 1};
    const VkRect2D scissor{{}, {job.size, job.size}};
    const VkPipelineViewportStateCreateInfo viewports{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &viewport,
        .scissorCount = 1,
        .pScissors = &scissor,
    };
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .lineWidth = 1,
    };
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    const uint32_t color_count = job.color_location + 1;
    const std::vector<VkPipelineColorBlendAttachmentState> write_all(color_count, {.colorWriteMask = 0xF});
    std::vector<VkFormat> color_formats(color_count, VK_FORMAT_UNDEFINED);
    color_formats.back() = vec4_format;
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = color_count,
        .pAttachments = write_all.data(),
    };
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = color_count,
        .pColorAttachmentFormats = color_formats.data(),
    };
    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = static_cast<uint32_t>(stages.size()),
        .pStages = stages.data(),
        .pVertexInputState = &vertex_input,
        .pInputAssemblyState = &assembly,
        .pTessellationState = &tessellation,
        .pViewportState = &viewports,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pColorBlendState = &blend,
        .layout = bindings.layout(),
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return device.own(pipeline, vkDestroyPipeline);
}

void begin_rendering(const Device& device, const Image& target, uint32_t location) {
    std::vector<VkRenderingAttachmentInfo> attachments(location + 1, {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO});
    attachments.back() = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = target.view,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
    };
    const VkRenderingInfo info{
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = {{}, {target.shape.width, target.shape.height}},
        .layerCount = 1,
        .colorAttachmentCount = location + 1,
        .pColorAttachments = attachments.data(),
    };
    vkCmdBeginRendering(device.commands(), &info);
}

}  // namespace

std::vector<Words> dispatch_on(Device& device, const Words& module, const Dispatch& job) {
    const Bindings bindings(device, job.inputs, VK_PIPELINE_BIND_POINT_COMPUTE);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = bindings.make_stage(VK_SHADER_STAGE_COMPUTE_BIT, module),
        .layout = bindings.layout(),
    };
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    vkCmdBindPipeline(device.commands(), VK_PIPELINE_BIND_POINT_COMPUTE, device.own(pipeline, vkDestroyPipeline));
    vkCmdDispatch(device.commands(), job.groups[0], job.groups[1], job.groups[2]);
    return bindings.submit();
}

std::vector<Words> dispatch_module(const Words& module, const Dispatch& job) {
    Device device;
    return dispatch_on(device, module, job);
}

Words draw_modules(const Stages<Words>& modules, const Draw& job) {
    Device device;
    const Bindings bindings(device, job.inputs, VK_PIPELINE_BIND_POINT_GRAPHICS);
    const Image target = device.make_image({.width = job.size, .height = job.size}, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                           Words(4 * job.size * job.size));
    VkPipeline pipeline = make_graphics_pipeline(device, bindings, modules, job);
    vkCmdBindPipeline(device.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (!job.vertices.empty()) {
        const Buffer vertices = device.make_buffer(job.vertices);
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(device.commands(), 0, 1, &vertices.handle, &offset);
    }
    begin_rendering(device, target, job.color_location);
    if (modules.mesh.empty()) {
        vkCmdDraw(device.commands(), job.vertex_count, job.instance_count, job.first_vertex, job.first_instance);
    } else {
        const auto draw_mesh_tasks =
            reinterpret_cast<PFN_vkCmdDrawMeshTasksEXT>(vkGetDeviceProcAddr(device.handle(), "vkCmdDrawMeshTasksEXT"));
        draw_mesh_tasks(device.commands(), job.instance_count, 1, 1);
    }
    vkCmdEndRendering(device.commands());
    device.read_back(target);
    bindings.submit();
    return {target.staging.contents.begin(), target.staging.contents.end()};
}

}  // namespace sheen::execution
