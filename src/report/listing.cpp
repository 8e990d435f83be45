// What all the formats list, and the values of constants.

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "base/sort.h"
#include "pipeline/shader.h"
#include "report/report.h"

namespace sheen::report {
namespace {

using namespace reflection;

/// A float narrower than 32 bits. Without infinities, only the largest pattern is a NaN.
double widen(uint64_t bits, unsigned exponent_bits, unsigned fraction_bits, bool has_infinities = true) {
    const uint64_t largest_fraction = (uint64_t{1} << fraction_bits) - 1;
    const uint64_t largest_exponent = (uint64_t{1} << exponent_bits) - 1;
    const uint64_t fraction = bits & largest_fraction;
    const uint64_t exponent = (bits >> fraction_bits) & largest_exponent;
    const double sign = (bits >> (exponent_bits + fraction_bits)) != 0 ? -1 : 1;
    if (exponent == largest_exponent && (has_infinities || fraction == largest_fraction)) {
        return fraction == 0 ? sign * HUGE_VAL : std::nan("");
    }
    const uint64_t significand = exponent == 0 ? fraction : fraction + largest_fraction + 1;
    const int bias = static_cast<int>(largest_exponent / 2 + fraction_bits);
    return sign * std::ldexp(static_cast<double>(significand), std::max(static_cast<int>(exponent), 1) - bias);
}

}  // namespace

std::vector<PipelineBinding> list_bindings(const Pipeline& pipeline) {
    if (pipeline.modules.size() != 1) {
        return pipeline.descriptor_bindings;
    }
    const Module& module = pipeline.modules.front().module;
    const std::vector<uint32_t> flags = pipeline::stages_of_bindings(module);
    std::vector<PipelineBinding> bindings;
    bindings.reserve(flags.size());
    for (size_t index = 0; index < flags.size(); ++index) {
        bindings.push_back({module.descriptor_bindings[index], 0, flags[index]});
    }
    return bindings;
}

std::vector<Staged<PushConstantBlock>> list_push_constants(const Pipeline& pipeline) {
    std::vector<Staged<PushConstantBlock>> blocks;
    for (uint32_t module_index = 0; module_index < pipeline.modules.size(); ++module_index) {
        const Module& module = pipeline.modules[module_index].module;
        const std::vector<uint32_t> flags = pipeline::stages_of_push_constants(module);
        for (size_t index = 0; index < flags.size(); ++index) {
            blocks.push_back({&module.push_constant_blocks[index], module_index, flags[index]});
        }
    }
    return blocks;
}

std::vector<Staged<SpecializationConstant>> list_constants(const Pipeline& pipeline) {
    std::vector<Staged<SpecializationConstant>> all;
    for (uint32_t module_index = 0; module_index < pipeline.modules.size(); ++module_index) {
        const Module& module = pipeline.modules[module_index].module;
        uint32_t flags = 0;
        for (const EntryPoint& entry : module.entry_points) {
            flags |= static_cast<uint32_t>(entry.stage);
        }
        for (const SpecializationConstant& constant : module.specialization_constants) {
            all.push_back({&constant, module_index, flags});
        }
    }
    const auto identity = [](const Staged<SpecializationConstant>& staged) {
        const SpecializationConstant& constant = *staged.declaration;
        return std::tuple(constant.constant_id, constant.name, constant.type, constant.default_bits, constant.bits);
    };
    sort_by(all, identity);
    std::vector<Staged<SpecializationConstant>> merged;
    for (const Staged<SpecializationConstant>& constant : all) {
        if (!merged.empty() && identity(merged.back()) == identity(constant)) {
            merged.back().stage_flags |= constant.stage_flags;
        } else {
            merged.push_back(constant);
        }
    }
    return merged;
}

std::vector<std::string_view> stage_names(uint32_t stage_flags) {
    std::vector<std::string_view> names;
    for (; stage_flags != 0; stage_flags &= stage_flags - 1) {
        names.push_back(name_of(static_cast<ShaderStage>(1U << std::countr_zero(stage_flags))));
    }
    return names;
}

Node constant_value(ScalarType type, uint64_t bits) {
    switch (type) {
        case ScalarType::Bool:
            return boolean(bits != 0);
        case ScalarType::Int8:
        case ScalarType::Int16:
        case ScalarType::Int32:
        case ScalarType::Int64: {
            const uint32_t spare_bits = 64 - 8 * size_of(type);
            return signed_number(static_cast<int64_t>(bits << spare_bits) >> spare_bits);
        }
        case ScalarType::Float8E4M3:
            return real(widen(bits, 4, 3, false));
        case ScalarType::Float8E5M2:
            return real(widen(bits, 5, 2));
        case ScalarType::Float16:
            return real(widen(bits, 5, 10));
        case ScalarType::Bfloat16:
            return real(widen(bits, 8, 7));
        case ScalarType::Float32:
            return real(std::bit_cast<float>(static_cast<uint32_t>(bits)));
        case ScalarType::Float64:
            return real(std::bit_cast<double>(bits));
        default:
            return number(bits);
    }
}

uint32_t size_of(ScalarType type) {
    switch (type) {
        case ScalarType::None:
            return 0;
        case ScalarType::Int8:
        case ScalarType::Uint8:
        case ScalarType::Float8E4M3:
        case ScalarType::Float8E5M2:
            return 1;
        case ScalarType::Int16:
        case ScalarType::Uint16:
        case ScalarType::Float16:
        case ScalarType::Bfloat16:
            return 2;
        case ScalarType::Int64:
        case ScalarType::Uint64:
        case ScalarType::Float64:
            return 8;
        default:
            return 4;
    }
}

}  // namespace sheen::report
