#include "passes/legalize/infer_image_access.h"

#include "passes/analysis/uses.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::Decoration;
using spirv::Op;

struct Access {
    bool reads = false;
    bool writes = false;
};

bool points_to_image(const ir::Module& module, ValueId id) {
    return module[id].type && module.type_of(id).kind == ir::TypeKind::Pointer &&
           module.types[innermost_content(module, id)].image.is_storage;
}

ValueId origin_of(const ir::Module& module, ValueId image) {
    return root_of(module, module[image].opcode == Op::Load ? module[image].operands[0].value() : image);
}

void note(const ir::Module& module, std::span<Access> accesses, ValueId image, Access access) {
    Access& known = accesses[origin_of(module, image).index()];
    known = {known.reads || access.reads, known.writes || access.writes};
}

void note_uses(const ir::Module& module, std::span<Access> accesses, const ir::Instruction& instruction) {
    const Op op = instruction.opcode.as_spirv();
    if (op == Op::ImageRead || op == Op::ImageSparseRead || op == Op::ImageWrite || op == Op::ImageTexelPointer) {
        note(module, accesses, instruction.operands[0].value(),
             {op != Op::ImageWrite, op == Op::ImageWrite || op == Op::ImageTexelPointer});
    } else if (instruction.opcode == ir::Native::Call) {
        ValueId parameter = module[module[instruction.operands[0].function()].body].first;
        for (const ir::Operand& argument : instruction.operands.subspan(1)) {
            note(module, accesses, argument.value(), accesses[parameter.index()]);
            parameter = module[parameter].next;
        }
    }
}

void decorate(ir::Module& module, ValueId id, Access access) {
    const ir::Declaration* declaration = module.declaration(id);
    if (has_decoration(declaration, Decoration::NonWritable) || has_decoration(declaration, Decoration::NonReadable) ||
        (access.reads && access.writes)) {
        return;
    }
    // A parameter that is neither read nor written must take an argument that forbids either.
    if (!access.writes) {
        set_decoration(module, id, Decoration::NonWritable);
    }
    if (!access.reads && (access.writes || module[id].opcode == ir::Native::Parameter)) {
        set_decoration(module, id, Decoration::NonReadable);
    }
}

bool has_image_type(const ir::Types& types) {
    for (uint32_t index = 0; index < types.size(); ++index) {
        if (types[ir::TypeId(index)].image.is_storage) {
            return true;
        }
    }
    return false;
}

bool has_image(const ir::Module& module) {
    if (!has_image_type(module.types)) {
        return false;
    }
    bool is_found = false;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        is_found = is_found || points_to_image(module, id);
    }
    return is_found;
}

void qualify_parameters(ir::Module& module, ir::Operands call) {
    using enum Decoration;
    ValueId parameter = module[module[call[0].function()].body].first;
    for (const ir::Operand& argument : call.subspan(1)) {
        for (const Decoration kind : {Coherent, Volatile, NonWritable, NonReadable}) {
            if (has_decoration(module.declaration(origin_of(module, argument.value())), kind)) {
                set_decoration(module, parameter, kind);
            }
        }
        parameter = module[parameter].next;
    }
}

}  // namespace

void pass_on_image_qualifiers(ir::Module& module) {
    if (!module.source.is_lifted || module.function_count() == 1 || !has_image(module)) {
        return;
    }
    const std::span<const ir::FunctionId> order = order_calls(module, module.entry_points[0].function, module.arena);
    for (size_t index = order.size(); index-- > 0;) {
        walk(module, module[order[index]].body, [&](ValueId id) {
            if (module[id].opcode == ir::Native::Call) {
                qualify_parameters(module, module[id].operands);
            }
        });
    }
}

void infer_image_access(ir::Module& module) {
    if (!has_image(module)) {
        return;
    }
    const std::span<Access> accesses = module.arena.make_array<Access>(module.value_count());
    for (const ir::FunctionId function : order_calls(module, module.entry_points[0].function, module.arena)) {
        walk(module, module[function].body, [&](ValueId id) { note_uses(module, accesses, module[id]); });
    }
    for (uint32_t index = 0; index < accesses.size(); ++index) {
        const ValueId id(index);
        const bool is_root = module[id].opcode == ir::Native::Variable || module[id].opcode == ir::Native::Parameter;
        if (is_root && points_to_image(module, id)) {
            decorate(module, id, accesses[index]);
        }
    }
}

}  // namespace sheen::passes
