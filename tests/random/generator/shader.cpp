#include "generator/shader.h"

#include "generator/contents.h"
#include "generator/context.h"

namespace sheen::random {

namespace {

constexpr int words_per_invocation = 4;  ///< The last is for the checksum.
constexpr int largest_type = 12;         ///< In scalars.
constexpr int main_budgets[] = {120, 120, 170, 170, 220, 400};
constexpr int function_budget = 35;

const Type* basic_type(Context& context) {
    Dice& dice = context.dice;
    if (dice.chance(18)) {
        const int columns = dice.pick({2, 2, 3, 4});
        return context.types.matrix(columns, columns == 4 ? 2 : dice.pick({2, 2, 3, 4}));
    }
    const Base base = dice.pick({Base::Bool, Base::Int, Base::Int, Base::Uint, Base::Float, Base::Float, Base::Float});
    return context.types.vector(base, dice.pick({1, 2, 3, 3, 4}));
}

/// Gives the definitions of the structs.
std::string choose_palette(Context& context) {
    Dice& dice = context.dice;
    context.palette = {context.types.scalar(Base::Int), context.types.scalar(Base::Uint), basic_type(context),
                       basic_type(context)};
    std::string text;
    for (int count = dice.between(0, 3); count > 0; --count) {
        const Type* first = dice.pick(context.palette);
        if (dice.chance(50)) {
            const int length = dice.between(2, 4);
            if (first->scalar_count() * length <= largest_type) {
                context.palette.push_back(context.types.array(first, length));
            }
            continue;
        }
        std::vector<const Type*> members = {first,
                                            context.types.scalar(dice.pick({Base::Int, Base::Uint, Base::Float}))};
        const Type* last = dice.pick(context.palette);
        if (first->scalar_count() + last->scalar_count() < largest_type) {
            members.push_back(last);
        }
        context.palette.push_back(context.types.structure(context.new_name("S"), members));
        text += join({"struct ", context.palette.back()->name, " {"});
        for (size_t index = 0; index < members.size(); ++index) {
            text += join({" ", members[index]->name, " m", std::to_string(index), ";"});
        }
        text += " };\n";
    }
    return text;
}

const char* order_of(Layout layout) {
    return layout.is_row_major ? "layout(row_major) " : "";
}

/// The same for all invocations.
std::string uniform_block(Context& context, Buffer& buffer) {
    buffer.is_uniform = true;
    std::string text = "layout(std140, binding = 0) uniform Constants {";
    for (int count = context.dice.between(1, 4); count > 0; --count) {
        const Type* type = context.dice.pick(context.palette);
        const Layout layout{true, context.dice.chance(40)};
        const std::string name = context.new_name("c");
        text += join({" ", order_of(layout), type->name, " ", name, ";"});
        append_member(buffer, context.dice, *type, layout);
        context.variables.push_back({name, type, Home::Memory, false});
    }
    buffer.words.resize((buffer.words.size() + 3) / 4 * 4);
    return text + " };\n";
}

/// A record for each invocation.
std::string record_block(Context& context, Buffer& buffer) {
    Dice& dice = context.dice;
    const Layout layout{dice.chance(35), dice.chance(40)};
    std::vector<const Type*> members;
    std::string text = "struct Record {";
    for (int count = dice.between(2, 4); count > 0; --count) {
        const std::string name = "m" + std::to_string(members.size());
        members.push_back(dice.pick(context.palette));
        text += join({" ", members.back()->name, " ", name, ";"});
        context.variables.push_back({"records[id]." + name, members.back(), Home::Memory});
    }
    const Type* record = context.types.structure("Record", members);
    append_member(buffer, dice, *context.types.array(record, workgroup_count), layout);
    return join({text, " };\nlayout(", layout.is_std140 ? "std140" : "std430", ", binding = 1) ",
                 dice.pick({"", "", "", "restrict ", "coherent "}), "buffer Records { ", order_of(layout),
                 "Record records[]; };\n"});
}

/// Some of the places in it are the same word under other names.
std::string word_block(Context& context, Buffer& buffer) {
    const Type* word = context.types.scalar(Base::Uint);
    append_member(buffer, context.dice, *context.types.array(word, workgroup_count * words_per_invocation), {});
    for (const char* place : {"words[id * 4u]", "words[id * 4u + 1u]", "words[id * 4u + id % 3u]"}) {
        context.variables.push_back({place, word, Home::Memory});
    }
    context.variables.push_back({"words.length()", context.types.scalar(Base::Int), Home::Global, false});
    return "layout(std430, binding = 2) buffer Words { uint words[]; };\n";
}

std::string globals(Context& context) {
    std::string text = "uint id;\nuint sum = 1u;\n";
    context.variables.push_back({"id", context.types.scalar(Base::Uint), Home::Global, false});
    for (int count = context.dice.between(0, 3); count > 0; --count) {
        const Type* type = context.dice.pick(context.palette);
        const bool is_constant = context.dice.chance(25);
        const std::string name = context.new_name("g");
        text += join({is_constant ? "const " : "", type->name, " ", name, " = ", constant(context, type).text, ";\n"});
        context.variables.push_back({name, type, Home::Global, !is_constant});
    }
    return text;
}

std::string define_function(Context& context) {
    Dice& dice = context.dice;
    const size_t global_count = context.variables.size();
    Function function;
    function.name = context.new_name("f");
    function.is_pure = dice.chance(30);
    function.result = function.is_pure || dice.chance(70) ? dice.pick(context.palette) : nullptr;
    context.is_pure = function.is_pure;
    context.cost = 0;
    std::string parameters;
    std::string first_writes;
    for (int count = dice.between(0, 3); count > 0; --count) {
        const Type* type = dice.pick(context.palette);
        const Direction direction =
            function.is_pure ? Direction::In
                             : dice.pick({Direction::In, Direction::InOut, Direction::InOut, Direction::Out});
        const bool is_constant = direction == Direction::In && dice.chance(20);
        const std::string name = context.new_name("p");
        constexpr const char* qualifiers[] = {"", "out ", "inout "};
        parameters += join({parameters.empty() ? "" : ", ", is_constant ? "const " : "",
                            qualifiers[static_cast<size_t>(direction)], type->name, " ", name});
        if (direction == Direction::Out) {
            first_writes += join({" ", name, " = ", storable(context, type, 0), ";"});
        }
        function.parameters.push_back({type, direction});
        context.variables.push_back({name, type, Home::Local, !is_constant});
    }
    const std::string body =
        function_body(context, function.result, global_count, dice.below(function_budget), "return;");
    function.cost = context.cost;
    context.functions.push_back(function);
    context.variables.resize(global_count);
    context.earlier.clear();
    return join({function.result != nullptr ? function.result->name : "void", " ", function.name, "(", parameters,
                 ") {", first_writes, "\n", body, "}\n"});
}

std::string specialization_constants(Context& context, std::vector<uint32_t>& values) {
    std::string text;
    for (int count = context.dice.pick({0, 0, 0, 1, 2}); count > 0; --count) {
        const Type* type = context.types.scalar(context.dice.pick({Base::Bool, Base::Int, Base::Uint, Base::Float}));
        const std::string name = context.new_name("k");
        text += join({"layout(constant_id = ", std::to_string(values.size()), ") const ", type->name, " ", name, " = ",
                      constant(context, type).text, ";\n"});
        values.push_back(random_scalar(context.dice, type->base));
        context.variables.push_back({name, type, Home::Global, false});
    }
    return text;
}

/// Adds the statement that gives it a value to `first_writes`.
std::string shared_variable(Context& context, std::string& first_writes) {
    if (!context.dice.chance(20)) {
        return "";
    }
    const Type* type = context.dice.pick(context.palette);
    const std::string name = context.new_name("w");
    first_writes += join({" ", name, " = ", constant(context, type).text, ";"});
    context.variables.push_back({name, type, Home::Global});
    return join({"shared ", type->name, " ", name, ";\n"});
}

std::string define_main(Context& context, const std::string& first_writes) {
    context.is_pure = false;
    context.cost = 0;
    context.variables.push_back({"first", context.types.scalar(Base::Int)});
    const int budget = context.dice.pick(main_budgets);
    return join({"void main() { id = gl_WorkGroupID.x; int first = int(words[id * 4u + 3u]);", first_writes, "\n",
                 function_body(context, nullptr, 0, budget, "{ words[id * 4u + 3u] = sum; return; }"), "}\n"});
}

}  // namespace

Shader generate(uint32_t seed) {
    Context context(seed);
    Shader shader;
    shader.buffers.resize(3);
    std::string first_writes;
    shader.text =
        join({"#version 450\n#extension GL_EXT_control_flow_attributes : require\nlayout(local_size_x = 1) in;\n",
              choose_palette(context), uniform_block(context, shader.buffers[0]),
              record_block(context, shader.buffers[1]), word_block(context, shader.buffers[2]), globals(context),
              specialization_constants(context, shader.specializations), shared_variable(context, first_writes)});
    std::string functions;
    for (int count = context.dice.between(0, 3); count > 0; --count) {
        functions += define_function(context);
    }
    functions += define_main(context, first_writes);
    for (const auto& [type, definition] : context.helpers) {
        shader.text += definition;
    }
    shader.text += functions;
    return shader;
}

void clear_signs_of_zeros(const Buffer& buffer, std::vector<uint32_t>& words) {
    for (const uint32_t index : buffer.float_words) {
        words[index] = words[index] == 0x80000000U ? 0 : words[index];
    }
}

}  // namespace sheen::random
