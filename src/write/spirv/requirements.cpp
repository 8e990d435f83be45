#include "write/spirv/requirements.h"

#include <algorithm>

namespace sheen::write {
namespace {

using spirv::Capability;
using spirv::Dim;
using spirv::OperandKind;

/// A block may hold these without using them, so only a use needs their capabilities, and lowering asks for those.
bool is_free_to_declare(spirv::BuiltIn builtin) {
    return builtin == spirv::BuiltIn::ClipDistance || builtin == spirv::BuiltIn::CullDistance;
}

}  // namespace

void Requirements::reset(uint32_t version) {
    version_ = version;
    declared_.clear();
    enabled_.clear();
    extensions_.clear();
}

void Requirements::add(Capability capability) {
    if (!is_enabled(capability)) {
        declared_.push_back(capability);
        enable(capability);
    }
}

void Requirements::declare_all(std::span<const Capability> capabilities) {
    for (const Capability capability : capabilities) {
        declared_.push_back(capability);
        enable(capability);
    }
}

void Requirements::add_extension(std::string_view name) {
    if (!has_extension(name)) {
        extensions_.push_back(name);
    }
}

void Requirements::add_for(ScalarKind scalar) {
    // What other narrow numbers need depends on their use, which `add_narrow_requirements` looks at.
    if (scalar == ScalarKind::BFloat16) {
        add(Capability::BFloat16TypeKHR);
    } else if (bit_width(scalar) == 64) {
        add(is_float(scalar) ? Capability::Float64 : Capability::Int64);
    }
}

void Requirements::add_for(const ir::ImageType& image) {
    const bool is_storage = image.is_storage;
    add_for(OperandKind::ImageFormat, image.format);
    if (image.dimension == Dim::SubpassData) {
        add(Capability::InputAttachment);
    } else if (image.dimension == Dim::D1) {
        add(is_storage ? Capability::Image1D : Capability::Sampled1D);
    } else if (image.dimension == Dim::Rect) {
        add(is_storage ? Capability::ImageRect : Capability::SampledRect);
    } else if (image.dimension == Dim::Buffer) {
        add(is_storage ? Capability::ImageBuffer : Capability::SampledBuffer);
    } else if (image.dimension == Dim::Cube && image.is_arrayed) {
        add(is_storage ? Capability::ImageCubeArray : Capability::SampledCubeArray);
    } else if (image.is_multisampled && is_storage) {
        add(Capability::StorageImageMultisample);
        if (image.is_arrayed) {
            add(Capability::ImageMSArray);
        }
    }
}

void Requirements::add_for(const ir::Decoration& decoration) {
    if (decoration.kind != spirv::Decoration::BuiltIn) {
        add_for(OperandKind::Decoration, decoration.kind);
    } else if (!is_free_to_declare(static_cast<spirv::BuiltIn>(*decoration.value))) {
        add_for(OperandKind::BuiltIn, *decoration.value);
    }
}

void Requirements::write(Section& section) const {
    for (const Capability capability : declared_) {
        section.emit(spirv::Op::Capability, capability);
    }
    for (const std::string_view extension : extensions_) {
        section.begin(spirv::Op::Extension);
        section.add_text(extension);
        section.end();
    }
}

void Requirements::add_any_capability(const spirv::Availability& availability) {
    // By far the most frequent demand, and one that every module meets.
    if (availability.capabilities[0] == Capability::Shader && !declared_.empty()) {
        return;
    }
    for (const Capability capability : availability.capabilities) {
        if (is_enabled(capability)) {
            return;
        }
    }
    // The grammar lists NVIDIA's ray tracing before Khronos's.
    const bool is_superseded =
        availability.capabilities[0] == Capability::RayTracingNV && availability.capabilities.size() > 1;
    add(availability.capabilities[is_superseded ? 1 : 0]);
}

void Requirements::add_any_extension(const spirv::Availability& availability) {
    for (const spirv::SpirvExtension extension : availability.extensions) {
        if (has_extension(spirv::extension_name(extension))) {
            return;
        }
    }
    if (!availability.extensions.empty()) {
        extensions_.push_back(spirv::extension_name(availability.extensions[0]));
    }
}

void Requirements::enable(Capability capability) {
    if (is_enabled(capability)) {
        return;
    }
    enabled_.push_back(capability);
    const spirv::EnumerantInfo* known =
        spirv::find_enumerant(OperandKind::Capability, static_cast<uint32_t>(capability));
    if (known == nullptr) {
        return;
    }
    const spirv::Availability& availability = known->availability();
    if (availability.first_version > version_) {
        add_any_extension(availability);
    }
    // This one goes with either ray queries or ray tracing, and must not bring in the other's extension.
    if (capability == Capability::RayTraversalPrimitiveCullingKHR) {
        return;
    }
    for (const Capability implied : availability.capabilities) {
        enable(implied);
    }
}

bool Requirements::is_enabled(Capability capability) const {
    return std::find(enabled_.begin(), enabled_.end(), capability) != enabled_.end();
}

bool Requirements::has_extension(std::string_view name) const {
    return std::find(extensions_.begin(), extensions_.end(), name) != extensions_.end();
}

}  // namespace sheen::write
