#include "write/text/memory_qualifiers.h"

#include <algorithm>

#include "passes/legalize/rewriting.h"

namespace sheen::write::text {
namespace {

using spirv::Decoration;

constexpr diag::Warning qualifier_dropped{"qualifier-dropped", "'{}' is not '{}' in {}, so {}"};

}  // namespace

bool has_memory_qualifier(const ir::Module& module, ir::ValueId variable, Decoration kind) {
    const ir::Struct* block = passes::interface_block_of(module, variable);
    const auto has_it = [&](const ir::Member& member) {
        return passes::has_decoration(&member.declaration, kind);
    };
    return passes::is_decorated(module, variable, kind) ||
           (block != nullptr && std::ranges::any_of(block->members, has_it));
}

void warn_of_lost_qualifiers(Emitter& emitter, const Resource& resource, bool keeps_volatile) {
    const auto warn = [&](std::string_view qualifier, std::string_view outcome) {
        return emitter.diagnostics.report(qualifier_dropped, emitter.module.span(resource.variable),
                                          resource.source_name.empty() ? resource.name : resource.source_name,
                                          qualifier, emitter.language.name, outcome);
    };
    const bool is_volatile = has_memory_qualifier(emitter.module, resource.variable, Decoration::Volatile);
    if (is_volatile && !keeps_volatile) {
        warn("volatile", "a value that was read from it may be used again");
    }
    if (has_memory_qualifier(emitter.module, resource.variable, Decoration::Coherent)) {
        const diag::Report report = warn("coherent", "a write may not be seen outside its workgroup");
        if (is_volatile) {
            report.note({}, "what is 'volatile' is also 'coherent'");
        }
    }
}

}  // namespace sheen::write::text
