#include "random_program.h"

#include <cstdlib>
#include <random>
#include <vector>

#include "ir/builder.h"

namespace sheen::testing {
namespace {

using ir::Native;
using ir::ValueId;
using spirv::Op;
using Values = std::vector<ValueId>;

constexpr size_t deepest_region = 3;

class Generator : ir::Builder {
public:
    Generator(ir::Module& target, uint32_t seed) : Builder(target), random_(seed) {}

    void run() {
        for (const char* name : {"trace", "first", "second"}) {
            const ir::Operand initial[] = {number()};
            const ir::TypeId type = types.pointer(spirv::StorageClass::Private, int_);
            globals_.push_back(module.add(Native::Variable, type, initial, {}));
            module.insert(globals_.back(), module.globals);
            module.declare(globals_.back(), name);
        }
        add_function("helper", int_);
        add_function("helper", int_);
        add_function("main", types.void_type());
        module.entry_points.push_back(
            {spirv::ExecutionModel::GLCompute, function, "main", {}, module.arena.copy(std::span(globals_))});
    }

private:
    struct Region {
        ValueId id;
        uint32_t result_count = 0;
        bool has_next = false;
        uint32_t parameter_count = 0;  ///< Of the next block.
    };

    uint32_t below(size_t limit) {
        return static_cast<uint32_t>(random_() % limit);
    }

    ValueId any_of(const Values& values) {
        return values[below(values.size())];
    }

    ValueId number() {
        return int_constant(static_cast<int32_t>(below(9)) - 2);
    }

    void add_function(const char* name, ir::TypeId result) {
        function = module.add_function(name, result);
        position = {module[function].body};
        visible_ = {};
        locals_ = {};
        if (result == int_) {
            locals_.push_back(emit(Native::Parameter, types.pointer(spirv::StorageClass::Function, int_)));
            visible_.push_back(emit(Native::Parameter, int_));
        }
        // These names clash with each other, with a global, with a keyword and with those of temporaries.
        for (const char* local : {"tmp", "tmp", "first", "int"}) {
            locals_.push_back(local_variable(int_, local));
            store(locals_.back(), number());
        }
        add_statements(6);
        leave_function();
        ++callee_count_;
    }

    void leave_function() {
        if (module[function].result == int_) {
            emit(Op::ReturnValue, {}, {integer(2)});
        } else {
            record(load(globals_[1]));
            record(load(globals_[2]));
            record(integer(2));
            emit(Op::Return, {});
        }
    }

    void record(ValueId value) {
        const ValueId shifted = emit(Op::IMul, int_, {load(globals_[0]), int_constant(31)});
        store(globals_[0], emit(Op::IAdd, int_, {shifted, value}));
    }

    ValueId variable() {
        return below(3) == 0 ? globals_[1 + below(2)] : any_of(locals_);
    }

    ValueId integer(unsigned depth) {
        const ValueId value = depth == 0 || below(4) == 0 ? leaf() : operation(depth - 1);
        if (below(4) == 0) {
            visible_.push_back(value);
        }
        return value;
    }

    ValueId leaf() {
        const uint32_t kind = below(5);
        if (kind < 2 && !visible_.empty()) {
            return any_of(visible_);
        }
        return kind == 2 ? number() : load(variable());
    }

    ValueId increment() {
        const ValueId place = variable();
        const ValueId before = load(place);
        const ValueId after = emit(Op::IAdd, int_, {before, int_constant(1)});
        store(place, after);
        return below(2) == 0 ? before : after;
    }

    ValueId operation(unsigned depth) {
        constexpr Op binary[] = {Op::IAdd, Op::ISub, Op::IMul, Op::BitwiseXor};
        constexpr Op by_constant[] = {Op::SDiv, Op::SRem, Op::SMod, Op::ShiftRightLogical, Op::ShiftRightArithmetic};
        switch (below(12)) {
            case 0:
                return emit(by_constant[below(5)], int_, {integer(depth), int_constant(3)});
            case 1:
                return increment();
            case 2:
                return emit(Op::Select, int_, {condition(depth), integer(depth), integer(depth)});
            case 3:
                return choice(int_, depth);
            case 4:
                return extract(vector(depth), below(3));
            case 5:
                return emit(below(2) == 0 ? ir::Opcode(Op::CopyObject) : Native::Alias, int_, {integer(depth)});
            case 6:
                return emit(Op::SNegate, int_, {emit(Op::SDiv, uint_, {integer(depth), uint_constant(2)})});
            case 7:
            case 8:
                if (callee_count_ != 0) {
                    return emit(Native::Call, int_,
                                {ir::FunctionId(below(callee_count_)), any_of(locals_), integer(depth)});
                }
                [[fallthrough]];
            default:
                return emit(binary[below(4)], int_, {integer(depth), integer(depth)});
        }
    }

    ValueId vector(unsigned depth) {
        const ir::TypeId type = types.numeric(ScalarKind::Int32, 3);
        switch (depth == 0 ? 0 : below(5)) {
            case 0:
                return emit(Op::CompositeConstruct, type, {leaf(), leaf(), leaf()});
            case 1:
                return emit(Op::VectorShuffle, type,
                            {vector(depth - 1), vector(depth - 1), ir::literal(below(6)), ir::literal(below(6)),
                             ir::literal(below(6))});
            case 2:
                return emit(Op::SMod, type, {vector(depth - 1), splat(int_constant(-5), 3)});
            default:
                return emit(Op::CompositeInsert, type, {leaf(), vector(depth - 1), ir::literal(below(3))});
        }
    }

    ValueId condition(unsigned depth) {
        constexpr Op comparisons[] = {Op::SLessThan, Op::ULessThan, Op::INotEqual};
        switch (depth == 0 ? 0 : below(6)) {
            case 1:
                return emit(below(2) == 0 ? Op::LogicalAnd : Op::LogicalOr, bool_,
                            {condition(depth - 1), condition(depth - 1)});
            case 2:
                return choice(bool_, depth - 1);
            case 3:
                return emit(Op::LogicalNot, bool_, {condition(depth - 1)});
            default:
                return emit(comparisons[below(3)], bool_, {integer(depth), integer(depth)});
        }
    }

    ValueId choice(ir::TypeId type, unsigned depth) {
        const ValueId test = condition(depth);
        const ValueId region = emit(Native::If, {}, {test, module.add_block(), module.add_block()});
        const size_t outer = visible_.size();
        for (size_t side = 1; side <= 2; ++side) {
            position = {module[region].operands[side].block()};
            emit(Native::Exit, {}, {region, type == int_ ? integer(depth) : below(2) == 0 ? test : condition(depth)});
            visible_.resize(outer);
        }
        position = {module[region].block};
        return emit(Native::Result, type);
    }

    void add_statements(uint32_t most) {
        for (uint32_t count = below(most + 1); count > 0; --count) {
            const uint32_t kind = below(regions_.size() < deepest_region ? 9 : 4);
            if (kind < 2) {
                record(integer(2));
            } else if (kind < 4) {
                store(variable(), integer(3));
            } else if (kind < 6) {
                add_branches(Native::If, {condition(2), module.add_block(), module.add_block()});
            } else if (kind == 6) {
                add_loop();
            } else if (kind == 7) {
                add_branches(Native::Breakable, {module.add_block()});
            } else {
                add_branches(Native::Switch, {emit(Op::BitwiseAnd, int_, {integer(1), int_constant(3)}),
                                              int_constant(0), module.add_block(), ir::literal(0), module.add_block(),
                                              int_constant(1), module.add_block()});
            }
        }
    }

    void jump(Native kind, const Region& region) {
        std::vector<ir::Operand> operands = {region.id};
        if (kind == Native::NextIf) {
            operands.emplace_back(condition(1));
        }
        const uint32_t count =
            (kind == Native::Exit ? 0 : region.parameter_count) + (kind == Native::Next ? 0 : region.result_count);
        for (uint32_t index = 0; index < count; ++index) {
            operands.emplace_back(integer(below(2)));
        }
        emit(kind, {}, operands);
    }

    /// Ends a block with `usual`, or now and then with any jump at all.
    void end_block(Native usual, uint32_t rarity) {
        const Region target = regions_[below(regions_.size())];
        if (below(rarity) != 0) {
            jump(usual, regions_.back());
        } else if (below(8) == 0) {
            leave_function();
        } else {
            jump(target.has_next && below(2) == 0 ? Native::Next : Native::Exit, target);
        }
    }

    void end_region(size_t outer) {
        visible_.resize(outer);
        position = {module[regions_.back().id].block};
        for (uint32_t index = 0; index < regions_.back().result_count; ++index) {
            visible_.push_back(emit(Native::Result, int_));
        }
        regions_.pop_back();
    }

    void add_branches(Native kind, std::initializer_list<ir::Operand> operands) {
        regions_.push_back({emit(kind, {}, operands), below(3)});
        const size_t outer = visible_.size();
        for (const ir::Operand& operand : operands) {
            if (operand.kind == ir::OperandKind::Block) {
                regions_.back().has_next = kind == Native::Switch && &operand + 1 != operands.end();
                position = {operand.block()};
                add_statements(2);
                end_block(Native::Exit, 2);
                visible_.resize(outer);
            }
        }
        end_region(outer);
    }

    void add_loop() {
        const ValueId loop =
            emit(Native::Loop, {}, {module.add_block(), module.add_block(), module.add_block(), module.add_block()});
        regions_.push_back({loop, below(3), true});
        const uint32_t parameter_counts[] = {0, below(4), below(2), below(2)};
        const size_t tested_part = below(3) == 0 ? ir::LoopStep : ir::LoopCondition;
        const size_t outer = visible_.size();
        for (size_t part = ir::LoopInit; part <= ir::LoopStep; ++part) {
            position = {module[loop].operands[part].block()};
            const size_t before = visible_.size();
            regions_.back().parameter_count = parameter_counts[part == ir::LoopStep ? 1 : part + 1];
            for (uint32_t index = 0; index < parameter_counts[part]; ++index) {
                visible_.push_back(emit(Native::Parameter, int_));
            }
            integer(below(2));
            regions_.back().has_next = part >= ir::LoopBody;
            add_statements(part == ir::LoopBody ? 3 : below(2));
            end_block(part == tested_part ? Native::NextIf : Native::Next, 12);
            visible_.resize(part < ir::LoopBody ? visible_.size() : before);
        }
        end_region(outer);
    }

    std::mt19937 random_;
    ir::TypeId int_ = types.numeric(ScalarKind::Int32);
    ir::TypeId uint_ = types.numeric(ScalarKind::Uint32);
    ir::TypeId bool_ = types.numeric(ScalarKind::Bool);
    Values globals_;
    Values locals_;
    Values visible_;
    std::vector<Region> regions_;
    uint32_t callee_count_ = 0;
};

}  // namespace

void make_random_program(ir::Module& module, uint32_t seed) {
    module.clear();
    Generator(module, seed).run();
}

uint32_t random_program_count() {
    const char* wanted = std::getenv("SHEEN_RANDOM_PROGRAMS");
    return static_cast<uint32_t>(wanted != nullptr ? std::strtoul(wanted, nullptr, 10) : 300);
}

}  // namespace sheen::testing
