#include "harness/program.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace sheen::execution {

namespace {

constexpr const char* prelude = R"(#version 460
layout(binding = 0) buffer Record { int zero; int one; uvec2 put_count; double put_values[]; };
void put(double value) { put_values[put_count.x++] = value; }
void put(bool value) { put(double(value)); }
#define PUT2(Type) void put(Type value) { put(value[0]); put(value[1]); }
#define PUT3(Type) void put(Type value) { put(value[0]); put(value[1]); put(value[2]); }
#define PUT4(Type) void put(Type value) { put(value[0]); put(value[1]); put(value[2]); put(value[3]); }
PUT2(bvec2) PUT3(bvec3) PUT4(bvec4) PUT2(dvec2) PUT3(dvec3) PUT4(dvec4)
PUT2(dmat2x2) PUT2(dmat2x3) PUT2(dmat2x4) PUT3(dmat3x2) PUT3(dmat3x3) PUT3(dmat3x4)
PUT4(dmat4x2) PUT4(dmat4x3) PUT4(dmat4x4)
#line 1
)";

constexpr size_t header_words = 4;
constexpr size_t count_word = 2;
constexpr size_t most_values = 1024;

}  // namespace

Values run_program(const std::string& source, const Inputs& inputs) {
    Resource record{.contents = words(0, 1)};
    record.contents.resize(header_words + 2 * most_values);
    Dispatch job{inputs};
    job.inputs.resources.push_back(record);
    const Words result = dispatch(prelude + source, job).back();
    if (result[count_word] > most_values) {
        throw std::runtime_error("the program put too many values");
    }
    Values values = read_as<double>({result.begin() + header_words, result.end()});
    values.resize(result[count_word]);
    return values;
}

std::string difference(const Values& actual, const Values& expected, double tolerance) {
    if (actual.size() != expected.size()) {
        return std::to_string(actual.size()) + " values, not " + std::to_string(expected.size());
    }
    std::string report;
    for (size_t index = 0; index < actual.size(); ++index) {
        const double error = std::fabs(actual[index] - expected[index]);
        if (std::isnan(error) || error > tolerance * std::max(1.0, std::fabs(expected[index]))) {
            report += "value " + std::to_string(index) + " is " + std::to_string(actual[index]) + ", not " +
                      std::to_string(expected[index]) + "; ";
        }
    }
    return report;
}

Words counting_floats(size_t count) {
    Words all;
    for (size_t index = 0; index < count; ++index) {
        append_words(all, static_cast<float>(index));
    }
    return all;
}

Resource counting_texture(uint32_t binding, ResourceKind kind) {
    return {binding, kind, counting_floats(4 * (16 + 4)), {.width = 4, .height = 4, .levels = 2}};
}

}  // namespace sheen::execution
