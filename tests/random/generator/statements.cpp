#include <algorithm>
#include <utility>

#include "generator/context.h"

namespace sheen::random {

namespace {

constexpr int deepest_block = 4;
constexpr int most_repeats = 9;

/// Whatever a statement needs to be well defined is on its line, so that a reducer cannot part the two.
class BodyWriter {
public:
    BodyWriter(Context& context, const Type* result, int budget, std::string plain_return)
        : context_(context),
          dice_(context.dice),
          result_(result),
          budget_(budget),
          plain_return_(std::move(plain_return)) {}

    std::string write(size_t first_variable) {
        declare(context_.types.scalar(dice_.pick({Base::Int, Base::Uint})), false);
        do {
            statement();
        } while (context_.cost < budget_);
        observe_from(first_variable);
        line(return_statement());
        return text_;
    }

private:
    void line(std::initializer_list<std::string_view> parts) {
        line(join(parts));
    }

    void line(const std::string& text) {
        text_ += join({std::string(4 * depth_, ' '), text, "\n"});
    }

    void statement() {
        context_.charge(1);
        const int roll = dice_.below(depth_ < deepest_block && context_.cost < budget_ ? 100 : 62);
        if (roll < 3) {
            declare_then_write(dice_.pick(context_.palette));
        } else if (roll < 14) {
            declare(dice_.pick(context_.palette), dice_.chance(10));
        } else if (roll < 42) {
            assign();
        } else if (roll < 47) {
            line({with_effects(context_, any_target(context_, 0).type, 2), ";"});
        } else if (roll < 57) {
            call_any();
        } else if (roll < 62) {
            observe(expression(context_, dice_.pick(context_.palette), 2));
        } else if (roll < 80) {
            if_statement();
        } else if (roll < 86) {
            switch_statement();
        } else {
            loop();
        }
    }

    void declare(const Type* type, bool is_constant) {
        const std::string name = context_.new_name("v");
        std::string value;
        if (is_constant || dice_.chance(12)) {
            value = constant(context_, type).text;
        } else {
            value = dice_.chance(15) ? with_effects(context_, type, 2) : storable(context_, type, dice_.between(1, 3));
        }
        line({is_constant ? "const " : "", type->name, " ", name, " = ", value, ";"});
        context_.variables.push_back({name, type, Home::Local, !is_constant});
    }

    /// The variable is undefined for a moment, in whole or in part.
    void declare_then_write(const Type* type) {
        const std::string name = context_.new_name("v");
        std::string writes;
        if (type->parts.empty() || dice_.chance(25)) {
            writes = join({" if (", condition(context_), ") ", name, " = ", storable(context_, type, 1), "; else ",
                           name, " = ", storable(context_, type, 1), ";"});
        } else {
            const int first = dice_.below(type->count());
            for (int step = 0; step < type->count(); ++step) {
                const int index = (first + step) % type->count();
                writes +=
                    join({" ", name, type->selector(index), " = ", storable(context_, type->parts[index], 1), ";"});
            }
        }
        line({type->name, " ", name, ";", writes});
        context_.variables.push_back({name, type});
    }

    void assign() {
        const bool is_compound = dice_.chance(40);
        const Place place = any_target(context_, is_compound && dice_.chance(50) ? 0 : 2);
        const int depth = dice_.between(1, 3);
        context_.charge(place.type->scalar_count());
        if (is_compound && place.type->is_integer()) {
            line({place.text, dice_.pick({" += ", " += ", " -= ", " *= ", " ^= ", " |= ", " &= "}),
                  storable(context_, place.type, depth), ";"});
        } else if (is_compound && place.type->is_floating() && place.text.find('[') == std::string::npos) {
            update_floats(place);
        } else {
            line({place.text, " = ", storable(context_, place.type, depth), ";"});
        }
    }

    /// The place leaves `stored_range` for a moment.
    void update_floats(const Place& place) {
        const int count = place.type->count();
        const bool is_product = dice_.chance(40);
        const bool needs_matrix = place.type->kind == Kind::Matrix || (count > 1 && dice_.chance(30));
        const Type* operand = is_product && needs_matrix ? context_.types.matrix(count, count) : place.type;
        const Expression changed{place.text, place.type, is_product ? Range{14, 4} : Range{7, 2}};
        line({place.text, is_product ? " *= " : dice_.pick({" += ", " -= "}), storable(context_, operand, 1), "; ",
              place.text, " = ", fit(context_, changed, stored_range).text, ";"});
    }

    void call_any() {
        if (context_.functions.empty()) {
            assign();
            return;
        }
        const Function function = dice_.pick(context_.functions);
        const std::optional<std::string> text = call(context_, function, 1);
        if (text && function.result != nullptr) {
            const std::string name = context_.new_name("v");
            line({function.result->name, " ", name, " = ", *text, ";"});
            context_.variables.push_back({name, function.result});
        } else if (text) {
            line({*text, ";"});
        }
    }

    /// Makes some scalars of a value count towards the shader's results.
    void observe(const Expression& value) {
        if (context_.is_pure) {
            return;
        }
        const int count = std::min(value.type->scalar_count(), value.text.size() > 8 ? 1 : 4);
        const int first = dice_.below(value.type->scalar_count());
        std::string sum = "sum * 31u";
        for (int index = 0; index < count; ++index) {
            const int stride = std::max(value.type->scalar_count() / count, 1);
            const Expression scalar = scalar_of(value, (first + index * stride) % value.type->scalar_count());
            const std::string whole =
                scalar.type->is_floating() ? join({"int(", scalar.text, " * 16.0)"}) : scalar.text;
            sum += join({" + uint(", whole, ")", index == 0 ? "" : join({" * ", std::to_string(2 * index + 1), "u"})});
        }
        context_.charge(2 * count);
        line({"sum = ", sum, ";"});
    }

    static Expression scalar_of(const Expression& value, int position) {
        for (int index = 0; index < static_cast<int>(value.type->parts.size()); ++index) {
            const Type* part = value.type->parts[index];
            if (position < part->scalar_count()) {
                return scalar_of({value.text + value.type->selector(index), part}, position);
            }
            position -= part->scalar_count();
        }
        return value;
    }

    /// A few variables are left dead.
    void observe_from(size_t first_variable) {
        for (size_t index = first_variable; index < context_.variables.size(); ++index) {
            const Variable& variable = context_.variables[index];
            if (variable.home != Home::Memory && dice_.chance(85)) {
                observe({variable.text, variable.type});
            }
        }
    }

    std::string return_statement() {
        return result_ == nullptr ? plain_return_ : join({"return ", storable(context_, result_, 2), ";"});
    }

    std::string jump() {
        if (can_continue_ && dice_.chance(40)) {
            return "continue;";
        }
        if (can_break_ && dice_.chance(70)) {
            return "break;";
        }
        return return_statement();
    }

    /// Without its braces.
    void block(int jump_percent, int further_statements = 0) {
        const size_t variable_count = context_.variables.size();
        const size_t earlier_count = context_.earlier.size();
        ++depth_;
        for (int count = dice_.pick({0, 1, 1, 1, 1, 1, 2, 2, 2, 3}) + further_statements; count > 0; --count) {
            statement();
        }
        observe_from(variable_count);
        if (dice_.chance(jump_percent)) {
            line(dice_.chance(50) ? jump() : join({"if (", condition(context_), ") ", jump()}));
        }
        --depth_;
        context_.variables.resize(variable_count);
        context_.earlier.resize(earlier_count);
    }

    void if_statement() {
        // A return near the start of main would hide the rest.
        const int jump_percent = can_break_ || plain_return_ == "return;" ? 45 : 10;
        context_.charge(4);
        line({dice_.chance(10) ? dice_.pick({"[[flatten]] ", "[[branch]] "}) : "", "if (", condition(context_), ") {"});
        block(jump_percent);
        if (dice_.chance(15)) {
            line({"} else if (", condition(context_), ") {"});
            block(jump_percent);
        }
        if (dice_.chance(45)) {
            line("} else {");
            block(jump_percent / 2);
        }
        line("}");
    }

    void switch_statement() {
        const Type* type = context_.types.scalar(Base::Int);
        const std::string value = dice_.chance(15) ? with_effects(context_, type, 1) : storable(context_, type, 1);
        line({"switch ((", value, " & 3) - 1) {"});
        std::vector<const char*> labels = {"case -1:", "case 0:", "case 1:", "case 2:", "case 7:", "default:"};
        const bool could_break = std::exchange(can_break_, true);
        for (int count = dice_.between(1, 4); count > 0; --count) {
            std::string heading;
            do {
                const int chosen = dice_.below(labels.size());
                heading += join({labels[chosen], " "});
                labels.erase(labels.begin() + chosen);
            } while (std::ssize(labels) > count && dice_.chance(20));
            context_.charge(5);
            ++depth_;
            line({heading, "{"});
            block(20);
            line(dice_.chance(60) ? "} break;" : "}");
            --depth_;
        }
        can_break_ = could_break;
        line("}");
    }

    /// In the text, `@` is the counter, `#` the most rounds, `?` a condition, `$` an int and `%` a hint.
    struct LoopForm {
        const char* opening;
        const char* closing = "}";
        bool counts_from_zero = false;
    };

    std::string spell(const char* pattern, const std::string& counter, int rounds) {
        std::string text;
        for (; *pattern != '\0'; ++pattern) {
            switch (*pattern) {
                case '@':
                    text += counter;
                    break;
                case '#':
                    text += std::to_string(rounds);
                    break;
                case '?':
                    text += condition(context_);
                    break;
                case '$':
                    text += storable(context_, context_.types.scalar(Base::Int), 1);
                    break;
                case '%':
                    text += dice_.pick({"", "", "[[unroll]] ", "[[unroll]] ", "[[dont_unroll]] "});
                    break;
                default:
                    text += *pattern;
            }
        }
        return text;
    }

    void loop() {
        constexpr LoopForm forms[] = {
            {"%for (int @ = 0; @ < #; ++@) {", "}", true},
            {"%for (int @ = 0; @ < #; @++) {", "}", true},
            {"%for (int @ = # - 1; @ >= 0; --@) {", "}", true},
            {"%for (int @ = 0; @ < min($, #); @ += 1) {", "}", true},
            {"%for (int @ = 0; @ != # && ?; @++) {", "}", true},
            {"%for (int @ = 0; # > @; ?, @++) {", "}", true},
            {"%for (int @ = $ & 3; @ <= #; @ += 2) {"},
            {"%for (int @ = -3; @ < 3 * # - 4; @ += 3) {"},
            {"%for (int @ = 1 << #; @ > 1; @ >>= 1) {"},
            {"%for (uint @ = #u - 1u; @ < 9u; @--) {", "}", true},
            {"int @ = 0; %while (@++ < #) {"},
            {"int @ = #; %while (? && --@ >= 0) {", "}", true},
            {"int @ = 0; %while (true) { if (++@ > #) break;"},
            {"int @ = 0; %do {", "} while (++@ < #);", true},
            {"int @ = 0; %do {", "} while (? && ++@ < #);", true},
            {"int @ = #; do {", "} while (false);"},
        };
        const LoopForm form = dice_.pick(forms);
        const int rounds = std::min(dice_.pick({1, 2, 2, 3, 3, 4}), most_repeats / context_.repeats);
        const std::string counter = context_.new_name("i");
        const std::string_view opening = form.opening;
        const Base base = opening.find("uint") != std::string_view::npos ? Base::Uint : Base::Int;
        const size_t earlier_count = context_.earlier.size();
        context_.repeats *= rounds;
        context_.charge(4);
        line(spell(form.opening, counter, rounds));
        context_.variables.push_back(
            {counter, context_.types.scalar(base), Home::Local, false, form.counts_from_zero ? rounds : 0});
        const bool could_break = std::exchange(can_break_, true);
        const bool could_continue = std::exchange(can_continue_, true);
        block(25, 1);
        context_.earlier.resize(earlier_count);
        can_break_ = could_break;
        can_continue_ = could_continue;
        context_.variables.back().limit = 0;
        if (opening.starts_with("%for")) {
            context_.variables.pop_back();
        }
        line(spell(form.closing, counter, rounds));
        context_.repeats /= rounds;
    }

    Context& context_;
    Dice& dice_;
    const Type* result_;
    int budget_;
    std::string plain_return_;
    std::string text_;
    int depth_ = 1;
    bool can_break_ = false;
    bool can_continue_ = false;
};

}  // namespace

std::string function_body(Context& context, const Type* result, size_t first_variable, int budget,
                          const std::string& plain_return) {
    return BodyWriter(context, result, budget, plain_return).write(first_variable);
}

}  // namespace sheen::random
