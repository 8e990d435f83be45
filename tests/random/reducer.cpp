#include "reducer.h"

namespace sheen::random {

namespace {

/// The end of the first line from `start` on after which the braces are even. `start` if a brace closes too early.
size_t end_of_statement(const std::string& text, size_t start) {
    int depth = 0;
    for (size_t position = start; position < text.size() && depth >= 0; ++position) {
        depth += static_cast<int>(text[position] == '{') - static_cast<int>(text[position] == '}');
        if (text[position] == '\n' && depth == 0) {
            return position + 1;
        }
    }
    return start;
}

}  // namespace

std::string reduce(const std::string& text, const std::function<bool(const std::string&)>& still_fails) {
    std::string best = text;
    for (size_t size_before = 0; size_before != best.size();) {
        size_before = best.size();
        // Backwards, so that uses go before their declarations.
        for (size_t start = best.size(); start > 1;) {
            start = best.rfind('\n', start - 2) + 1;
            const size_t end = end_of_statement(best, start);
            const bool ends_function = best.compare(end, 2, "}\n") == 0;
            if (end == start || ends_function || best[start] == '#') {
                continue;
            }
            const std::string candidate = best.substr(0, start) + best.substr(end);
            if (still_fails(candidate)) {
                best = candidate;
            }
        }
    }
    return best;
}

}  // namespace sheen::random
