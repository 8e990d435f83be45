#include "passes/legalize/build_loops.h"

namespace sheen::passes {

using ir::Native;
using ir::ValueId;
using spirv::Op;

OpenLoop open_counted_loop(ir::Builder& builder, uint32_t count, std::string_view name) {
    return open_counted_loop(builder, builder.int_constant(static_cast<int32_t>(count)), name);
}

OpenLoop open_counted_loop(ir::Builder& builder, ValueId count, std::string_view name) {
    ir::Module& module = builder.module;
    const ir::TypeId type = builder.types.numeric(ScalarKind::Int32);
    const ValueId counter = builder.local_variable(type, name);
    const ir::Operand parts[] = {module.add_block(), module.add_block(), module.add_block(), module.add_block()};
    const OpenLoop open = {builder.emit(Native::Loop, {}, parts), counter, builder.position};

    builder.position = {parts[ir::LoopInit].block()};
    builder.emit(Native::Declare, {}, {counter});
    builder.store(counter, builder.zero(type));
    builder.emit(Native::Next, {}, {open.loop});

    builder.position = {parts[ir::LoopCondition].block()};
    const ValueId test = builder.emit(Op::SLessThan, builder.types.numeric(ScalarKind::Bool),
                                      {builder.load(counter), builder.convert(count, ScalarKind::Int32)});
    builder.emit(Native::NextIf, {}, {open.loop, test});

    builder.position = {parts[ir::LoopStep].block()};
    builder.store(counter, builder.emit(Op::IAdd, type, {builder.load(counter), builder.one(type)}));
    builder.emit(Native::Next, {}, {open.loop});

    builder.position = {parts[ir::LoopBody].block()};
    return open;
}

void close_counted_loop(ir::Builder& builder, const OpenLoop& open) {
    builder.emit(Native::Next, {}, {open.loop});
    builder.position = open.after;
}

ValueId open_if(ir::Builder& builder, ValueId condition) {
    const ir::BlockId taken = builder.module.add_block();
    const ir::BlockId skipped = builder.module.add_block();
    const ValueId region = builder.emit(Native::If, {}, {condition, taken, skipped});
    builder.position = {skipped};
    builder.emit(Native::Exit, {}, {region});
    builder.position = {taken};
    builder.position.before = builder.emit(Native::Exit, {}, {region});
    return region;
}

}  // namespace sheen::passes
