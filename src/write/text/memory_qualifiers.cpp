#include "write/text/memory_qualifiers.h"

#include <algorithm>

#include "passes/analysis/walk.h"
#include "passes/legalize/buffer_shapes.h"
#include "passes/legalize/rewriter.h"
#include "passes/legalize/rewriting.h"

namespace sheen::write::text {
namespace {

using spirv::Decoration;

constexpr diag::Warning qualifier_dropped{"qualifier-dropped", "'{}' is not '{}' in {}, so {}"};

bool is_relaxed(const ir::Module& module, ir::ValueId semantics) {
    using enum spirv::MemorySemantics;
    return module[semantics].opcode == ir::Native::Constant &&
           !has_any(static_cast<spirv::MemorySemantics>(module.scalar(semantics).bits),
                    Acquire | AcquireRelease | SequentiallyConsistent);
}

}  // namespace

bool has_memory_qualifier(const ir::Module& module, ir::ValueId variable, Decoration kind) {
    const ir::Struct* block = passes::interface_block_of(module, variable);
    const auto has_it = [&](const ir::Member& member) {
        return passes::has_decoration(&member.declaration, kind);
    };
    return passes::is_decorated(module, variable, kind) ||
           (block != nullptr && std::ranges::any_of(block->members, has_it));
}

bool is_read_only(const ir::Module& module, ir::ValueId variable) {
    const ir::Struct* block = passes::interface_block_of(module, variable);
    const auto is_constant = [](const ir::Member& member) {
        return passes::is_padding(member) || passes::has_decoration(&member.declaration, Decoration::NonWritable);
    };
    return passes::is_decorated(module, variable, Decoration::NonWritable) ||
           (block != nullptr && std::ranges::all_of(block->members, is_constant));
}

void load_read_only_plainly(ir::Module& module) {
    if (!module.may_have({spirv::Op::AtomicLoad})) {
        return;
    }
    passes::Rewriter builder(module);
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::ValueId id(index);
        if (!module[id].block || module[id].opcode != spirv::Op::AtomicLoad) {
            continue;
        }
        const ir::ValueId pointer = builder.operand(id, 0);
        if (module.type_of(pointer).storage == spirv::StorageClass::StorageBuffer &&
            is_relaxed(module, builder.operand(id, 2)) && is_read_only(module, passes::root_of(module, pointer))) {
            builder.become(id, spirv::Op::Load, {pointer});
        }
    }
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
