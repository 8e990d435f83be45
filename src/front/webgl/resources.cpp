// Whether a shader's interface fits WebGL's limits. Only what the source uses counts.

#include "front/builtins/resource_limits.h"
#include "front/webgl/packing.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error does_not_pack{"webgl-packing",
                                    "the {} of this shader do not pack into {} vectors, which is the limit '{}'"};
constexpr diag::Error too_many{"webgl-resource-limit", "this shader needs more than {} {}, which is the limit '{}'"};

struct NamedLimit {
    int32_t value = 0;
    std::string_view name;
};

bool is_used(const Variable& variable, Storage storage) {
    return variable.qualifiers.storage == storage && (variable.is_read || variable.is_written) &&
           !variable.name.text.starts_with("gl_");
}

uint64_t count_samplers(const Type* type, uint64_t enough) {
    const Type* element = innermost_element(type);
    uint64_t count = element->is_opaque() ? 1 : 0;
    if (element->is_struct() && contents_of(element).has(Content::Opaque)) {
        for (const Member& member : element->structure->members) {
            count += count < enough ? count_samplers(member.type, enough - count) : 0;
        }
    }
    return count * element_count(type);
}

/// Counts up one kind of resource, and reports the variable that first exceeds the limit.
class Budget {
public:
    Budget(Context& context, std::string_view things, NamedLimit limit)
        : context_(context), things_(things), limit_(limit), left_(limit.value < 0 ? 0 : limit.value) {}

    uint64_t left() const {
        return left_;
    }

    void spend(uint64_t amount, const Variable& variable) {
        if (amount > left_ && !is_reported_) {
            context_.report(too_many, variable.name.span, limit_.value, things_, limit_.name);
            is_reported_ = true;
        }
        left_ -= amount > left_ ? left_ : amount;
    }

private:
    Context& context_;
    std::string_view things_;
    NamedLimit limit_;
    uint64_t left_;
    bool is_reported_ = false;
};

/// An error points at the largest of the variables.
void check_packing(Context& context, Storage storage, std::string_view things, NamedLimit limit) {
    RegisterPacker packer(context.arena, limit.value);
    const Variable* largest = nullptr;
    for (const Variable* variable : context.unit.globals) {
        if (is_used(*variable, storage) && !is_block(variable->type)) {
            packer.add(variable->type);
            if (largest == nullptr || scalar_count(variable->type) > scalar_count(largest->type)) {
                largest = variable;
            }
        }
    }
    if (largest != nullptr && !packer.fits()) {
        context.report(does_not_pack, largest->name.span, things, limit.value, limit.name);
    }
}

void check_uniform_counts(Context& context, NamedLimit texture_units, NamedLimit uniform_blocks) {
    Budget samplers(context, "samplers", texture_units);
    Budget blocks(context, "uniform blocks", uniform_blocks);
    for (const Variable* variable : context.unit.globals) {
        if (is_block(variable->type)) {
            // An std140 block is active even if nothing uses it.
            blocks.spend(element_count(variable->type), *variable);
        } else if (is_used(*variable, Storage::Uniform)) {
            samplers.spend(count_samplers(variable->type, samplers.left() + 1), *variable);
        }
    }
}

void check_attribute_count(Context& context) {
    Budget attributes(context, "attributes", {context.resource_limits.max_vertex_attribs, "MaxVertexAttribs"});
    for (const Variable* variable : context.unit.globals) {
        if (is_used(*variable, Storage::Input)) {
            attributes.spend(variable->type->columns, *variable);
        }
    }
}

}  // namespace

void check_webgl_resources(Context& context) {
    const ResourceLimits& limits = context.resource_limits;
    if (context.language.stage == ShaderStage::Vertex) {
        check_packing(context, Storage::Uniform, "uniforms",
                      {limits.max_vertex_uniform_vectors, "MaxVertexUniformVectors"});
        check_uniform_counts(context, {limits.max_vertex_texture_image_units, "MaxVertexTextureImageUnits"},
                             {limits.max_vertex_uniform_blocks, "MaxVertexUniformBlocks"});
        check_attribute_count(context);
    } else {
        check_packing(context, Storage::Uniform, "uniforms",
                      {limits.max_fragment_uniform_vectors, "MaxFragmentUniformVectors"});
        check_uniform_counts(context, {limits.max_texture_image_units, "MaxTextureImageUnits"},
                             {limits.max_fragment_uniform_blocks, "MaxFragmentUniformBlocks"});
        // A vertex shader's outputs count only where a fragment shader uses them.
        check_packing(context, Storage::Input, "varyings", {limits.max_varying_vectors, "MaxVaryingVectors"});
    }
}

}  // namespace sheen::front
