#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/tree.h"
#include "sheen/pipeline.h"

// The formats of `sheen reflect`.

namespace sheen::report {

/// Something that a module declares, with the stages that have it.
template <typename Declaration>
struct Staged {
    const Declaration* declaration;
    uint32_t module_index;
    uint32_t stage_flags;
};

/// Every declaration of a lone module, and the merged bindings of several.
std::vector<reflection::PipelineBinding> list_bindings(const reflection::Pipeline& pipeline);

std::vector<Staged<reflection::PushConstantBlock>> list_push_constants(const reflection::Pipeline& pipeline);

/// By `constant_id`. Stages that agree in everything about a constant share one entry.
std::vector<Staged<reflection::SpecializationConstant>> list_constants(const reflection::Pipeline& pipeline);

std::vector<std::string_view> stage_names(uint32_t stage_flags);

/// A constant's exact value.
Node constant_value(reflection::ScalarType type, uint64_t bits);

/// Adds to a list of words with commas between them.
void add_word(std::string& words, std::string_view word, bool is_wanted = true);

/// Zero for a type that is not a number or a bool.
uint32_t size_of(reflection::ScalarType type);

/// GLSL's word: "uniform", "std140". `None` has none.
std::string_view spell(reflection::GlBlockKind kind);
std::string_view spell(reflection::GlBlockLayout layout);

/// An object with `name` and, unless it is empty, `output_name`.
Node describe_names(std::string_view name, std::string_view output_name);

Node describe_gl_interface(const reflection::GlInterface& described);

/// The first row is the heading.
std::vector<std::vector<std::string>> tabulate_gl_interface(const reflection::GlInterface& described);

/// As `--kind` takes it.
std::string_view spell(reflection::EffectKind kind);

Node describe_runtime_effect(const reflection::RuntimeEffect& effect);
std::vector<std::vector<std::string>> tabulate_runtime_effect(const reflection::RuntimeEffect& effect);

Node make_tree(const reflection::Pipeline& pipeline);
std::string print_table(const reflection::Pipeline& pipeline);
std::string print_header(const reflection::Pipeline& pipeline, std::string_view namespace_name);

}  // namespace sheen::report
