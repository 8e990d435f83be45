#include "passes/legalize/upgrade_textures.h"

#include <vector>

#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/resolve_aliases.h"
#include "passes/legalize/rewriter.h"
#include "passes/legalize/rewriting.h"

namespace sheen::passes {
namespace {

using ir::Native;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

class Upgrader : Rewriter {
public:
    using Rewriter::Rewriter;

    void run() {
        for (uint32_t index = 0, count = types.size(); index < count; ++index) {
            const ir::Type type = types[TypeId(index)];
            const bool is_texture = type.kind == TypeKind::Image && !type.image.is_storage;
            replacements_.push_back(is_texture ? types.sampled_image(TypeId(index))
                                               : with_replaced_element(types, TypeId(index), replacements_));
        }
        const uint32_t count = module.value_count();
        for (uint32_t index = 0; index < count; ++index) {
            if (module[ValueId(index)].block) {
                drop_sampler_arguments(ValueId(index));
            }
        }
        for (uint32_t index = 0; index < count; ++index) {
            if (module[ValueId(index)].block && module[ValueId(index)].type) {
                upgrade(ValueId(index));
            }
        }
        resolve_aliases(module);
        unlist_removed_variables(module);
    }

private:
    bool concerns_sampler(ValueId id) const {
        const TypeId type = module.type_of(id).kind == TypeKind::Pointer ? module.type_of(id).element : type_of(id);
        return types[types.innermost_element(type)].kind == TypeKind::Sampler;
    }

    void drop_sampler_arguments(ValueId id) {
        if (module[id].opcode != Native::Call) {
            return;
        }
        std::vector<ir::Operand> operands(module[id].operands.begin(), module[id].operands.end());
        std::erase_if(operands, [&](ir::Operand each) { return each.is_value() && concerns_sampler(each.value()); });
        become(id, Native::Call, operands);
    }

    bool is_upgraded(ValueId value) const {
        return module[value].opcode != Op::Image && module.type_of(value).kind != TypeKind::Image;
    }

    /// Operands come before their uses, so they have their new types.
    void upgrade(ValueId id) {
        const ir::Opcode opcode = module[id].opcode;
        if (concerns_sampler(id)) {
            module.remove(id);
        } else if (opcode == Op::SampledImage) {
            module[operand(id, 0)].flags |= module[id].flags & ir::Flags{ir::Flag::NonUniform};
            module.replace(id, operand(id, 0));
        } else if (takes_bare_image(opcode.as_spirv()) && is_upgraded(operand(id, 0))) {
            go_before(id);
            const ValueId image = emit(Op::Image, module.type_of(operand(id, 0)).element, {operand(id, 0)});
            module[image].flags = module[operand(id, 0)].flags;
            module[id].operands[0] = image;
        } else if (opcode == Op::Image) {
            module[id].type = module.type_of(pointer_root(module, operand(id, 0))).element;
        } else if (type_of(id).index() < replacements_.size()) {
            module[id].type = replacements_[type_of(id).index()];
        }
    }

    static bool takes_bare_image(Op op) {
        return op == Op::ImageFetch || op == Op::ImageSparseFetch || op == Op::ImageQuerySizeLod ||
               op == Op::ImageQuerySize || op == Op::ImageQueryLevels || op == Op::ImageQuerySamples;
    }

    std::vector<TypeId> replacements_;  ///< By type.
};

}  // namespace

void upgrade_textures(ir::Module& module) {
    Upgrader(module).run();
}

}  // namespace sheen::passes
