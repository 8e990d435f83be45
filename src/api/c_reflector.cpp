// The C API's reflection and its enumerations.

#include <algorithm>
#include <memory>

#include "api/c_gl_interface.h"
#include "api/c_handles.h"
#include "api/c_reflection.h"
#include "api/c_runtime_effect.h"

namespace {

using sheen::api::CReflection;
using Lists = CReflection::EntryPointLists;

template <typename Item>
using List = CReflection::List<Item>;

sheen_status refuse(sheen_status status, uint32_t* count) {
    if (count != nullptr) {
        *count = 0;
    }
    return status;
}

/// Why there is nothing to enumerate, if that is so.
sheen_status check(const sheen_result* result, const uint32_t* count) {
    if (const sheen_status status = sheen_result_status(result); status != SHEEN_SUCCESS) {
        return status;
    }
    return result->reflection == nullptr || count == nullptr ? SHEEN_INVALID_OPTIONS : SHEEN_SUCCESS;
}

template <typename Item>
sheen_status fill(List<Item> list, uint32_t* count, const Item** items) {
    const auto available = static_cast<uint32_t>(list.size());
    if (items == nullptr) {
        *count = available;
        return SHEEN_SUCCESS;
    }
    *count = std::min(*count, available);
    std::copy_n(list.begin(), *count, items);
    return *count < available ? SHEEN_INCOMPLETE : SHEEN_SUCCESS;
}

template <typename Item>
sheen_status enumerate(const sheen_result* result, List<Item> CReflection::*list, uint32_t* count, const Item** items) {
    if (const sheen_status status = check(result, count); status != SHEEN_SUCCESS) {
        return refuse(status, count);
    }
    return fill(*result->reflection.*list, count, items);
}

template <typename Item>
sheen_status enumerate(const sheen_result* result, const sheen_entry_point* entry_point, List<Item> Lists::*list,
                       uint32_t* count, const Item** items) {
    if (const sheen_status status = check(result, count); status != SHEEN_SUCCESS) {
        return refuse(status, count);
    }
    const List<sheen_entry_point> all = result->reflection->entry_points;
    if (entry_point == nullptr && all.size() == 1) {
        entry_point = all[0];
    }
    if (entry_point == nullptr || entry_point->index >= all.size() || all[entry_point->index] != entry_point) {
        return refuse(SHEEN_INVALID_OPTIONS, count);
    }
    return fill(result->reflection->lists[entry_point->index].*list, count, items);
}

sheen::ReflectOptions to_reflect_options(const sheen_options* options) {
    if (options == nullptr) {
        return {};
    }
    return {.values = options->values,
            .allow_unknown_constants = options->allow_unknown_constants,
            .diagnostics = options->options.diagnostics};
}

}  // namespace

sheen_result* sheen_reflect(sheen_compiler* compiler, const char* name, const uint32_t* words, size_t word_count,
                            const sheen_options* options) {
    std::shared_ptr<const CReflection> reflection;
    sheen_result* result = sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        sheen::ReflectResult reflected =
            compiler->reflector.reflect({name, {words, word_count}}, to_reflect_options(options));
        reflection = std::make_shared<const CReflection>(std::move(reflected.module));
        return static_cast<sheen::Result&&>(reflected);
    });
    if (result != nullptr) {
        result->reflection = std::move(reflection);
    }
    return result;
}

sheen_result* sheen_reflect_source(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                                   const sheen_options* options) {
    std::shared_ptr<const CReflection> reflection;
    std::shared_ptr<const sheen::api::CGlInterface> gl_interface;
    std::shared_ptr<const sheen::api::CRuntimeEffect> runtime_effect;
    sheen_result* result = sheen::api::run_c_job(compiler, name, text, size, [&] {
        const sheen::PipelineInput input[] = {
            {{name, {text, size}}, options == nullptr ? sheen::CompileOptions() : options->options}};
        sheen::PipelineResult reflected = compiler->source_reflector.reflect(input, to_reflect_options(options));
        if (reflected.ok()) {
            sheen::reflection::PipelineModule& only = reflected.pipeline.modules.front();
            reflection = std::make_shared<const CReflection>(std::move(only.module));
            if (only.gl_interface) {
                gl_interface = std::make_shared<const sheen::api::CGlInterface>(std::move(*only.gl_interface));
            }
            if (only.runtime_effect) {
                runtime_effect = std::make_shared<const sheen::api::CRuntimeEffect>(std::move(*only.runtime_effect));
            }
        }
        return static_cast<sheen::Result&&>(reflected);
    });
    if (result != nullptr) {
        result->reflection = std::move(reflection);
        result->gl_interface = std::move(gl_interface);
        result->runtime_effect = std::move(runtime_effect);
    }
    return result;
}

sheen_status sheen_enumerate_entry_points(const sheen_result* result, uint32_t* count,
                                          const sheen_entry_point** items) {
    return enumerate(result, &CReflection::entry_points, count, items);
}

sheen_status sheen_enumerate_specialization_constants(const sheen_result* result, uint32_t* count,
                                                      const sheen_specialization_constant** items) {
    return enumerate(result, &CReflection::specialization_constants, count, items);
}

sheen_status sheen_enumerate_buffer_references(const sheen_result* result, uint32_t* count,
                                               const sheen_buffer_reference** items) {
    return enumerate(result, &CReflection::buffer_references, count, items);
}

sheen_status sheen_enumerate_descriptor_bindings(const sheen_result* result, const sheen_entry_point* entry_point,
                                                 uint32_t* count, const sheen_descriptor_binding** items) {
    return entry_point == nullptr ? enumerate(result, &CReflection::descriptor_bindings, count, items)
                                  : enumerate(result, entry_point, &Lists::descriptor_bindings, count, items);
}

sheen_status sheen_enumerate_push_constant_blocks(const sheen_result* result, const sheen_entry_point* entry_point,
                                                  uint32_t* count, const sheen_push_constant_block** items) {
    return entry_point == nullptr ? enumerate(result, &CReflection::push_constant_blocks, count, items)
                                  : enumerate(result, entry_point, &Lists::push_constant_blocks, count, items);
}

sheen_status sheen_enumerate_input_variables(const sheen_result* result, const sheen_entry_point* entry_point,
                                             uint32_t* count, const sheen_interface_variable** items) {
    return enumerate(result, entry_point, &Lists::input_variables, count, items);
}

sheen_status sheen_enumerate_output_variables(const sheen_result* result, const sheen_entry_point* entry_point,
                                              uint32_t* count, const sheen_interface_variable** items) {
    return enumerate(result, entry_point, &Lists::output_variables, count, items);
}
