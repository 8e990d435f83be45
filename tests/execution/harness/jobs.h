#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

// Runs shaders on a Vulkan device that is a CPU, such as Mesa's lavapipe. Whatever goes wrong on the way is thrown as
// a std::runtime_error, which fails the test.

namespace sheen::execution {

/// Whether the driver offers a device extension.
bool driver_has(std::string_view extension);

/// Skips a test that needs the pinned driver, and with it the pinned spirv-val, where that is not installed.
#define SHEEN_SKIP_WITHOUT(extension)                                                                         \
    if (!::sheen::execution::driver_has(extension)) {                                                         \
        GTEST_SKIP() << "the driver lacks " << (extension)                                                    \
                     << ": put micromamba on the path and run 'tools/install_dependencies.sh judges driver'"; \
    }

/// The same for a test that needs no extension of its own. Only a lavapipe as new as the pinned one has this one.
#define SHEEN_SKIP_WITHOUT_NEW_DRIVER() SHEEN_SKIP_WITHOUT("VK_KHR_shader_maximal_reconvergence")

using Words = std::vector<uint32_t>;

template <typename Value>
void append_words(Words& all, const Value& value) {
    static_assert(sizeof value % 4 == 0);
    all.resize(all.size() + sizeof value / 4);
    std::memcpy(&all[all.size() - sizeof value / 4], &value, sizeof value);
}

/// The values as they lie in memory, one after another.
template <typename... Values>
Words words(const Values&... values) {
    Words all;
    (append_words(all, values), ...);
    return all;
}

inline Words to_words(const std::vector<float>& values) {
    Words all;
    for (const float value : values) {
        append_words(all, value);
    }
    return all;
}

template <typename Value>
std::vector<Value> read_as(const Words& all) {
    std::vector<Value> values(all.size() * 4 / sizeof(Value));
    std::memcpy(values.data(), all.data(), values.size() * sizeof(Value));
    return values;
}

enum class ResourceKind : uint8_t {
    UniformBuffer,
    StorageBuffer,
    CombinedSampler,
    Texture,
    Sampler,
    StorageImage,
    AccelerationStructure
};

/// `Depth` has one float, and its sampler passes a reference that is less than the texel.
enum class TexelFormat : uint8_t { Rgba32f, R32i, R32ui, Depth };

struct ImageShape {
    TexelFormat format = TexelFormat::Rgba32f;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t layers = 1;  ///< More than one makes an array texture.
    uint32_t levels = 1;
};

/// One descriptor of set 0. Neighbours in a list that share a binding are the elements of an array.
struct Resource {
    uint32_t binding = 0;
    ResourceKind kind = ResourceKind::StorageBuffer;
    Words contents;  ///< An image's go by level, then layer, then row. An acceleration structure's are its handle.
    ImageShape shape;
    bool is_filtered = false;       ///< Linear, not nearest. Coordinates are clamped to the edge.
    bool repeats_previous = false;  ///< A buffer that is the very memory of the resource before it.
};

struct Specialization {
    uint32_t id = 0;
    Words value;
    size_t size = 0;  ///< In bytes, for a value that is shorter than a word.
};

struct Inputs {
    std::vector<Resource> resources;
    Words push_constants;
    std::vector<Specialization> specializations;
    bool needs_vulkan13 = false;    ///< The source is not compiled for older targets too.
    bool pushes_addresses = false;  ///< The push constants start with the device address of each resource.
};

struct Dispatch {
    Inputs inputs;
    uint32_t groups[3] = {1, 1, 1};
};

enum class Topology : uint8_t { Triangles, Points, Patches };

struct Draw {
    Inputs inputs;
    Topology topology = Topology::Triangles;
    uint32_t vertex_count = 3;     ///< With `Patches`, they make one patch.
    uint32_t instance_count = 1;   ///< With a mesh shader, the number of workgroups that the draw starts.
    uint32_t attribute_count = 0;  ///< Each vertex has a vec4 for each of that many locations.
    Words vertices;
    uint32_t size = 4;  ///< Of the square target, which starts as zeros.
    uint32_t first_vertex = 0;
    uint32_t first_instance = 0;
    uint32_t color_location = 0;  ///< Of the fragment output that goes to the target.
};

/// One for each stage of a pipeline. Those that it lacks are empty.
template <typename Shader>
struct Stages {
    Shader vertex;
    Shader control;
    Shader evaluation;
    Shader geometry;
    Shader task;
    Shader mesh;
    Shader fragment;
};

/// The contents of each resource afterwards.
std::vector<Words> dispatch_module(const Words& module, const Dispatch& job);

/// The target's pixels as four floats each, row by row from the top.
Words draw_modules(const Stages<Words>& modules, const Draw& job);

// The same from source. Each module is validated, and the job runs once for each of several sets of compile options,
// which must all give the same result.

/// A validated module for Vulkan 1.3. The ending of `name` gives the stage.
Words compile(const char* name, const std::string& source);

std::vector<Words> dispatch(const std::string& source, const Dispatch& job);
Words draw(const Stages<std::string>& sources, const Draw& job = {});

}  // namespace sheen::execution
