// The part of the expander that builds one macro's replacement: parameters, `##` and `#`.

#include <algorithm>
#include <cstring>

#include "base/encoding.h"
#include "front/preprocess/expander.h"
#include "front/preprocess/token_shape.h"

namespace sheen::front {
namespace {

constexpr diag::Error invalid_paste{"invalid-paste", "pasting '{}' and '{}' does not give one token"};

/// A very long token costs whoever reads it more than a short one.
size_t cost_of(std::span<const Token> tokens) {
    constexpr uint32_t bytes_per_token = 64;
    size_t cost = tokens.size();
    for (const Token& token : tokens) {
        cost += token.length / bytes_per_token;
    }
    return cost;
}

}  // namespace

void Expander::push_replacement(const Invocation& invocation) {
    const std::span<const Token> body = invocation.macro->body;
    if (body.empty() || !spend(body.size(), invocation.site)) {
        return;
    }
    const Location start = locate(invocation, join(body.front().span(), body.back().span()));
    if (start == 0) {
        return;
    }
    pending_.push_back(context_.arena, {.kind = TokenKind::EndOfMacro});
    active_.push_back(context_.arena, invocation.macro);
    invocation.macro->is_active = true;
    const uint32_t first = pending_.size();
    append_replacement(invocation, start - body.front().location);
    if (first != pending_.size()) {
        pending_[first].follows_space = invocation.follows_space;
    }
    std::reverse(pending_.begin() + first, pending_.end());
}

/// Appends the replacement to `pending_`, first token first. `shift` moves the body's locations into the expansion.
void Expander::append_replacement(const Invocation& invocation, Location shift) {
    Location paste_operator = 0;
    bool has_left_operand = false;
    for (Token item : invocation.macro->body) {
        if (item.kind == TokenKind::HashHash) {
            paste_operator = item.location;
            continue;
        }
        std::span<const Token> tokens = operand_tokens(invocation, item, shift);
        if (!spend(cost_of(tokens) - (tokens.empty() ? 0 : 1), invocation.site)) {
            return;
        }
        const bool pastes = paste_operator != 0 && has_left_operand;
        has_left_operand = pastes || !tokens.empty();
        if (pastes && !tokens.empty()) {
            paste(invocation, pending_.back(), tokens.front(), paste_operator);
            tokens = tokens.subspan(1);
        } else if (!tokens.empty()) {
            pending_.push_back(context_.arena, tokens.front());
            pending_.back().follows_space = item.follows_space;
            tokens = tokens.subspan(1);
        }
        for (const Token& token : tokens) {
            pending_.push_back(context_.arena, token);
        }
        paste_operator = 0;
    }
}

/// What one item of a body stands for. That may be `item` itself, changed.
std::span<const Token> Expander::operand_tokens(const Invocation& invocation, Token& item, Location shift) {
    if (item.kind == TokenKind::Parameter) {
        return tokens_of(arguments_[invocation.first_argument + item.name.index()].expanded);
    }
    if (item.kind == TokenKind::PastedParameter) {
        return tokens_of(arguments_[invocation.first_argument + item.name.index()].written);
    }
    if (item.kind == TokenKind::QuotedParameter) {
        quote(invocation, item, arguments_[invocation.first_argument + item.name.index()].written);
    } else {
        item.location += shift;
    }
    return {&item, 1};
}

void Expander::paste(const Invocation& invocation, Token& left, const Token& right, Location definition) {
    const uint32_t length = left.length + right.length;
    if (left.kind == TokenKind::Invalid || right.kind == TokenKind::Invalid || !spend(length / 8, invocation.site)) {
        left.kind = TokenKind::Invalid;
        return;
    }
    char* const characters = allocate_padded(context_.arena, length).data();
    std::memcpy(characters, left.characters, left.length);
    std::memcpy(characters + left.length, right.characters, right.length);
    const TokenShape shape = scan_token(characters, characters + length);
    const Location location = locate(invocation, {definition, definition + length});
    Token pasted{characters, length, location, {}, shape.kind, left.follows_space};
    if (shape.length != length) {
        context_.diagnostics.report(invalid_paste, {location, location == 0 ? 0 : location + 2}, left.text(),
                                    right.text());
        pasted.kind = TokenKind::Invalid;
    } else if (shape.kind == TokenKind::Identifier) {
        pasted.name = context_.names.intern(pasted.text());
    }
    left = pasted;
}

/// Turns `item` into the string that spells `argument`. GLSL itself has no `#`; it serves extensions with strings.
void Expander::quote(const Invocation& invocation, Token& item, Range argument) {
    ArenaVector<char> text;
    text.push_back(context_.arena, '"');
    for (const Token& token : tokens_of(argument)) {
        if (!spend(token.length, invocation.site)) {
            break;
        }
        if (token.follows_space && text.size() > 1) {
            text.push_back(context_.arena, ' ');
        }
        for (const char character : token.text()) {
            if (character == '"' || character == '\\') {
                text.push_back(context_.arena, '\\');
            }
            text.push_back(context_.arena, character);
        }
    }
    text.push_back(context_.arena, '"');
    const Location location = locate(invocation, {item.location, item.location + text.size()});
    item = {text.begin(), text.size(), location, {}, TokenKind::String, item.follows_space};
}

/// Gives `definition` locations of its own for this invocation, and returns the first; nowhere if none are left.
Location Expander::locate(const Invocation& invocation, Span definition) {
    const Location start = context_.sources.add_expansion(&invocation.macro->name, definition, invocation.site);
    if (start == 0) {
        spend(SIZE_MAX, invocation.site);
    }
    return start;
}

}  // namespace sheen::front
