// A module that sheen has frozen must compute what the driver computes from the same values.

#include <gtest/gtest.h>

#include <set>

#include "harness/jobs.h"
#include "sheen/edit.h"

namespace sheen::execution {
namespace {

using Settings = std::vector<SpecializationValue>;

/// A scalar or a vector. `letter` is b, i, u or f.
struct Type {
    char letter;
    int width = 32;
    int count = 1;

    std::string id() const {
        return "%" + (letter + std::to_string(width)) + "x" + std::to_string(count);
    }

    Type with(char other) const {
        return {other, other == 'b' ? 32 : width, count};
    }
};

std::string join(std::initializer_list<std::string_view> pieces) {
    std::string text;
    for (const std::string_view piece : pieces) {
        text.append(text.empty() ? "" : " ").append(piece);
    }
    return text;
}

/// A compute shader that stores each component of each operation's result, in 64 bits.
class Program {
public:
    Program() {
        for (const int width : {8, 16, 32, 64}) {
            declare({'u', width}, "OpTypeInt " + std::to_string(width) + " 0");
            declare({'i', width}, "OpTypeInt " + std::to_string(width) + " 1");
        }
        for (const int width : {16, 32, 64}) {
            declare({'f', width}, "OpTypeFloat " + std::to_string(width));
        }
        declare({'b'}, "OpTypeBool");
    }

    /// A specialization constant, whose default is 1 or false.
    std::string input(const std::string& name, const Type& type) {
        std::string id = "%" + name;
        names_ += join({"OpName", id, '"' + name + "\"\n"});
        decorations_ += join({"OpDecorate", id, "SpecId", std::to_string(next_id_++), "\n"});
        globals_ += type.letter == 'b' ? join({id, "= OpSpecConstantFalse", type.id(), "\n"})
                                       : join({id, "= OpSpecConstant", type.id(), "1\n"});
        return id;
    }

    std::string global(std::initializer_list<std::string_view> instruction) {
        return add(globals_, instruction);
    }

    /// A vector of three, or just the first if the type is a scalar.
    std::string spread(const Type& type, const std::string& first, const std::string& second) {
        return type.count == 1 ? first : global({"OpSpecConstantComposite", type.id(), first, second, first});
    }

    void put(const Type& type, std::initializer_list<std::string_view> operation) {
        const std::string value = global({"OpSpecConstantOp", type.id(), join(operation)});
        const Type scalar{type.letter, type.width};
        for (int index = 0; index < type.count; ++index) {
            labels_.push_back(join({type.id(), join(operation), "at", std::to_string(index)}));
            store(scalar, type.count == 1
                              ? value
                              : add(code_, {"OpCompositeExtract", scalar.id(), value, std::to_string(index)}));
        }
    }

    void expect_same_as_driver(const std::vector<Settings>& rounds) const {
        const Result module = SpirvTools().assemble({"test.spvasm", text()}, {.target_environment = "vulkan1.2"});
        ASSERT_TRUE(module.ok()) << module.log;
        expect_valid(module.spirv);
        std::set<Words> outcomes;
        for (const Settings& values : rounds) {
            const Words expected = run(module.spirv, for_driver(module.spirv, values));
            expect_equal(run(freeze(module.spirv, values), {}), expected);
            outcomes.insert(expected);
        }
        EXPECT_EQ(outcomes.size(), rounds.size()) << "the values did not reach the driver";
    }

private:
    void declare(const Type& type, const std::string& definition) {
        globals_ += join({type.id(), "=", definition, "\n"});
        globals_ += join({Type{type.letter, type.width, 3}.id(), "= OpTypeVector", type.id(), "3\n"});
    }

    std::string add(std::string& section, std::initializer_list<std::string_view> instruction) {
        std::string id = "%v" + std::to_string(next_id_++);
        section += join({id, "=", join(instruction), "\n"});
        return id;
    }

    void store(const Type& type, std::string value) {
        if (type.letter == 'b') {
            value = add(code_, {"OpSelect %u32x1", value, "%one %zero"});
        } else if (type.letter != 'u') {
            value = add(code_, {"OpBitcast", type.with('u').id(), value});
        }
        if (type.width != 64) {
            value = add(code_, {"OpUConvert %u64x1", value});
        }
        const std::string index = global({"OpConstant %u32x1", std::to_string(labels_.size() - 1)});
        const std::string place = add(code_, {"OpAccessChain %to_result %buffer %zero", index});
        code_ += join({"OpStore", place, value, "\n"});
    }

    std::string text() const {
        return R"(OpCapability Shader OpCapability Int8 OpCapability Int16 OpCapability Int64
            OpCapability Float16 OpCapability Float64
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %main "main" %buffer
            OpExecutionMode %main LocalSize 1 1 1
            )" +
               names_ + decorations_ + R"(
            OpDecorate %results ArrayStride 8 OpDecorate %block Block OpMemberDecorate %block 0 Offset 0
            OpDecorate %buffer DescriptorSet 0 OpDecorate %buffer Binding 0
            )" +
               globals_ + R"(
            %zero = OpConstant %u32x1 0 %one = OpConstant %u32x1 1
            %results = OpTypeRuntimeArray %u64x1 %block = OpTypeStruct %results
            %to_block = OpTypePointer StorageBuffer %block %to_result = OpTypePointer StorageBuffer %u64x1
            %buffer = OpVariable %to_block StorageBuffer
            %void = OpTypeVoid %action = OpTypeFunction %void
            %main = OpFunction %void None %action %start = OpLabel
            )" +
               code_ + "OpReturn OpFunctionEnd";
    }

    static void expect_valid(const Words& module) {
        EXPECT_EQ(SpirvTools().validate({"test.spv", module}, {.target_environment = "vulkan1.2"}).log, "");
    }

    static Words freeze(const Words& module, const Settings& values) {
        const Result frozen = Editor().specialize({"test.spv", module}, {.values = values});
        EXPECT_EQ(frozen.log, "");
        expect_valid(frozen.spirv);
        EXPECT_EQ(SpirvTools().disassemble({"test.spv", frozen.spirv}).text.find("Spec"), std::string::npos);
        return frozen.spirv;
    }

    static std::vector<Specialization> for_driver(const Words& module, const Settings& values) {
        const SpecializationInfo info = Editor().make_specialization_info({"test.spv", module}, {.values = values});
        EXPECT_EQ(info.map_entries.size(), values.size());
        std::vector<Specialization> all;
        for (const SpecializationMapEntry& entry : info.map_entries) {
            all.push_back({entry.constant_id, Words((entry.size + 3) / 4), entry.size});
            std::memcpy(all.back().value.data(), &info.data[entry.offset], entry.size);
        }
        return all;
    }

    Words run(const Words& module, const std::vector<Specialization>& specializations) const {
        const Resource results{.contents = Words(2 * labels_.size(), 0xDEADBEEF)};
        return dispatch_module(module, {.inputs = {.resources = {results}, .specializations = specializations}})[0];
    }

    void expect_equal(const Words& actual, const Words& expected) const {
        const std::vector<uint64_t> ours = read_as<uint64_t>(actual);
        const std::vector<uint64_t> theirs = read_as<uint64_t>(expected);
        for (size_t index = 0; index < labels_.size(); ++index) {
            EXPECT_EQ(ours[index], theirs[index]) << labels_[index];
        }
    }

    std::string names_;
    std::string decorations_;
    std::string globals_;
    std::string code_;
    std::vector<std::string> labels_;
    int next_id_ = 0;
};

void put_integer_operations(Program& program, const Type& type, const std::string& left, const std::string& right,
                            const std::string& count) {
    for (const char* name : {"IAdd", "ISub", "IMul", "SDiv", "SRem", "SMod", "BitwiseOr", "BitwiseXor", "BitwiseAnd"}) {
        program.put(type, {name, left, right});
    }
    for (const char* name : {"ShiftRightLogical", "ShiftRightArithmetic", "ShiftLeftLogical"}) {
        program.put(type, {name, left, count});
    }
    for (const char* name : {"IEqual", "INotEqual", "ULessThan", "SLessThan", "UGreaterThan", "SGreaterThan",
                             "ULessThanEqual", "SLessThanEqual", "UGreaterThanEqual", "SGreaterThanEqual"}) {
        program.put(type.with('b'), {name, left, right});
    }
    program.put(type, {"SNegate", left});
    program.put(type, {"Not", left});
    if (type.letter == 'u') {
        program.put(type, {"UDiv", left, right});
        program.put(type, {"UMod", left, right});
    }
    for (const int width : {8, 16, 32, 64}) {
        if (width != type.width) {
            program.put({type.letter, width, type.count}, {"SConvert", left});
            program.put({'u', width, type.count}, {"UConvert", left});
        }
    }
}

class FrozenIntegers : public testing::TestWithParam<int> {};

TEST_P(FrozenIntegers, ComputeWhatTheDriverDoes) {
    const int width = GetParam();
    Program program;
    const std::string count = program.input("count", {'u'});
    for (const char letter : {'i', 'u'}) {
        const std::string first = program.input(letter + std::string("a"), {letter, width});
        const std::string second = program.input(letter + std::string("b"), {letter, width});
        for (const Type type : {Type{letter, width}, Type{letter, width, 3}}) {
            const std::string left = program.spread(type, first, second);
            const std::string right = program.spread(type, second, first);
            put_integer_operations(program, type, left, right, program.spread({'u', 32, type.count}, count, count));
        }
    }
    const uint64_t all = UINT64_MAX >> (64 - width);
    const auto most = static_cast<int64_t>(all / 2);
    program.expect_same_as_driver({
        {{"ia", -most - 1}, {"ib", 7}, {"ua", all - 100}, {"ub", 9}, {"count", width - 1}},
        {{"ia", most}, {"ib", -5}, {"ua", all / 3}, {"ub", all / 2 + 3}, {"count", 3}},
        {{"ia", -23}, {"ib", -23}, {"ua", 41}, {"ub", 41}, {"count", 0}},
    });
}

INSTANTIATE_TEST_SUITE_P(Widths, FrozenIntegers, testing::Values(8, 16, 32, 64), testing::PrintToStringParamName());

TEST(Frozen, BoolsComputeWhatTheDriverDoes) {
    Program program;
    const std::string first = program.input("p", {'b'});
    const std::string second = program.input("q", {'b'});
    const std::string chosen = program.input("x", {'f', 64});
    const std::string other = program.global({"OpConstant %f64x1 -2.5"});
    for (const int count : {1, 3}) {
        const Type type{'b', 32, count};
        const Type number{'f', 64, count};
        const std::string left = program.spread(type, first, second);
        const std::string right = program.spread(type, second, first);
        for (const char* name : {"LogicalOr", "LogicalAnd", "LogicalEqual", "LogicalNotEqual"}) {
            program.put(type, {name, left, right});
        }
        program.put(type, {"LogicalNot", left});
        const std::string if_true = program.spread(number, chosen, chosen);
        program.put(number, {"Select", left, if_true, program.spread(number, other, other)});
    }
    program.expect_same_as_driver({
        {{"p", false}, {"q", false}, {"x", 0.1}},
        {{"p", true}, {"q", false}, {"x", 0.1}},
        {{"p", true}, {"q", true}, {"x", 0.1}},
    });
}

TEST(Frozen, FloatsComputeWhatTheDriverDoes) {
    Program program;
    for (const int width : {16, 32, 64}) {
        const std::string value = program.input("f" + std::to_string(width), {'f', width});
        const std::string other = program.global({"OpConstant", Type{'f', width}.id(), "-0.75"});
        for (const int count : {1, 3}) {
            const std::string operand = program.spread({'f', width, count}, value, other);
            for (const int result_width : {16, 32, 64}) {
                if (result_width != width) {
                    program.put({'f', result_width, count}, {"FConvert", operand});
                }
            }
            if (width == 32) {
                program.put({'f', 32, count}, {"QuantizeToF16", operand});
            }
        }
    }
    program.expect_same_as_driver({
        {{"f16", 0.1}, {"f32", 0.1}, {"f64", 0.1}},
        {{"f16", -65504}, {"f32", 1.0009}, {"f64", -1234.5678}},
        {{"f16", "inf"}, {"f32", 1e9}, {"f64", "-inf"}},
        {{"f16", "-0"}, {"f32", -1e-9}, {"f64", 2049}},
    });
}

TEST(Frozen, CompositesComputeWhatTheDriverDoes) {
    Program program;
    const Type scalar{'i'};
    const Type vector{'i', 32, 3};
    const std::string first = program.input("a", scalar);
    const std::string second = program.input("b", scalar);
    const std::string left = program.spread(vector, first, second);
    const std::string right = program.spread(vector, second, first);
    program.put(vector, {"VectorShuffle", left, right, "5 0 3"});
    program.put(scalar, {"CompositeExtract", left, "1"});
    program.put(vector, {"CompositeInsert", second, left, "2"});
    program.put(vector, {"CompositeInsert", second, program.global({"OpConstantNull", vector.id()}), "1"});

    const std::string array = program.global({"OpTypeArray", vector.id(), program.global({"OpConstant %u32x1 2"})});
    const std::string record = program.global({"OpTypeStruct", scalar.id(), array});
    const std::string pair = program.global({"OpSpecConstantComposite", array, left, right});
    const std::string whole = program.global({"OpSpecConstantComposite", record, first, pair});
    const std::string changed = program.global({"OpSpecConstantOp", record, "CompositeInsert", first, whole, "1 1 2"});
    for (const std::string& source : {changed, whole}) {
        program.put(scalar, {"CompositeExtract", source, "1 1 0"});
        program.put(vector, {"CompositeExtract", source, "1 0"});
    }
    program.put(vector, {"CompositeExtract", changed, "1 1"});
    program.expect_same_as_driver({{{"a", 5}, {"b", -6}}, {{"a", -70000}, {"b", 0}}});
}

}  // namespace
}  // namespace sheen::execution
